// A house rule travels after the # of a link, which no server is sent. gzip's checksum tells if it was cut or changed.
const LONGEST_LINK = 8000; // characters; messengers and mail cut longer ones
const LONGEST_RULE = 200_000; // bytes
const FILE_INSTEAD = "as a file instead";

export const MARK = "#rule=";

export async function linkTo(text) {
  const plain = new Blob([text]);
  const zipped = await new Response(plain.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const code = btoa(Array.from(new Uint8Array(zipped), (byte) => String.fromCharCode(byte)).join(""));
  const link = location.href.split("#")[0] + MARK + code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (link.length <= LONGEST_LINK && plain.size <= LONGEST_RULE) return link;
  throw new Error(`This rule is too long for a link. Download it, and send it ${FILE_INSTEAD}.`);
}

export async function ruleIn(hash) {
  const [chunks, tooLong] = [[], new Error(`This link is too long to open. Ask for the rule ${FILE_INSTEAD}.`)];
  if (hash.length > LONGEST_LINK) throw tooLong;
  try {
    const code = atob(hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
    const zipped = new Blob([Uint8Array.from(code, (letter) => letter.charCodeAt(0))]);
    const reader = zipped.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
    for (let size = 0, next; !(next = await reader.read()).done; chunks.push(next.value)) {
      if ((size += next.value.length) > LONGEST_RULE) throw tooLong;
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(await new Blob(chunks).arrayBuffer());
  } catch (error) {
    throw error === tooLong ? error : new Error(`This link is damaged: it may have been cut short. Ask for it again, or for the rule ${FILE_INSTEAD}.`);
  }
}
