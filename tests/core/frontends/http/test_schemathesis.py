"""Requests made up from the OpenAPI document, sent to the app in this process."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from hulldown.frontends.http import create_app
from hulldown.frontends.service.setups import Setup

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = 8


@pytest.mark.exhaustive
@pytest.mark.parametrize("mode", list(GenerationMode))
def test_every_operation_keeps_to_the_document(service, mode):
    schema = schemathesis.openapi.from_dict(create_app(service).openapi())
    schema.app = create_app(service)
    statuses = set()
    for found in schema.get_all_operations():
        if "/questions/jobs/" not in found.ok().path:  # those of a comparison do their work
            statuses |= exercise(service, found.ok(), mode)
    assert statuses >= ({200, 201, 202, 204, 401, 403, 404, 422} if mode is GenerationMode.POSITIVE else {422})


def exercise(service, operation, mode):
    # Made-up names find nothing, so most cases are pointed at a real match, game or job.
    opened = service.matches.start(Setup("tactical", scenario="duel"), seed=1)
    real = {"match": opened.match.id, "side": "blue", "game": "tactical"}
    if "{job}" in operation.path:
        real["job"] = service.jobs.cancel(service.jobs.compare(Setup("tactical", ("heads_down",)), 1).id).id
    if operation.path.endswith("{match}/events"):
        del real["match"]  # the stream of an unfinished match never ends
    statuses = set()

    @seed(8)
    @settings(
        max_examples=EXAMPLES // 2 if "questions" in operation.path else EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        operation.as_strategy(generation_mode=mode),
        st.sampled_from([True, True, True, False]),
        st.sampled_from([opened.seats["red"], opened.host, opened.seats["red"], None]),
    )
    def send(case, aimed, token):
        if aimed:
            case.path_parameters = {name: real.get(name, value) for name, value in case.path_parameters.items()}
            if isinstance(case.body, dict) and "rules" in case.body:
                case.body["rules"] = "tactical"
                if "comparisons" in operation.path:
                    case.body |= {"packs": ["heads_down"], "games": 1}
        answer = case.call(base_url="http://localhost", headers={"Authorization": f"Bearer {token}"} if token else {})
        case.validate_response(answer, checks=CHECKS)
        statuses.add(answer.status_code)
        if answer.status_code == 202 and "questions" in operation.path:
            service.jobs.cancel(answer.json()["id"])

    if mode is GenerationMode.POSITIVE or operation.body or operation.path_parameters or operation.query:
        send()
    return statuses
