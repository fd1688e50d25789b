@echo off
rem Double-click this on Windows, or drop a world, a deck or a scene on it.
setlocal
set "NEW_ENOUGH=import sys; sys.exit(sys.hexversion < 0x30B0000)"
set "PYTHON="
for %%P in ("py -3" "python" "python3") do if not defined PYTHON call :try %%P
if not defined PYTHON goto missing
%PYTHON% "%~dp0run.py" %*
set "CODE=%errorlevel%"
if not "%CODE%"=="0" pause
exit /b %CODE%

:missing
echo Motion Lab needs Python 3.11 or later. Get it from python.org, then try again.
pause
exit /b 1

:try
%~1 -c "%NEW_ENOUGH%" >nul 2>nul
if "%errorlevel%"=="0" set "PYTHON=%~1"
exit /b
