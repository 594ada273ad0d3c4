@echo off
rem Finds a Python for run.py, which says what can be run. On other systems, run does the same.
setlocal
set "new_enough=import sys; sys.exit(sys.hexversion < 0x30B0000)"
set "python=%~dp0.venv\Scripts\python.exe"
if exist "%~dp0.venv\installed" if exist "%python%" goto found
set "python=py"
py -c "%new_enough%" 2>nul
if not errorlevel 1 goto found
set "python=python"
python -c "%new_enough%" 2>nul
if not errorlevel 1 goto found
echo Hulldown needs Python 3.11 or later: see https://www.python.org/downloads/ 1>&2
exit /b 1

:found
"%python%" "%~dp0run.py" %*
exit /b %errorlevel%
