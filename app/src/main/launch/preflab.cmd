@echo off
rem Runs preflab from an unpacked archive, on Windows.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if exist "%~dp0runtime\bin\java.exe" set "JAVA=%~dp0runtime\bin\java.exe"

"%JAVA%" --version 2>nul | findstr /r /c:"^[a-z]* 2[5-9]" /c:"^[a-z]* [3-9][0-9]" >nul
if errorlevel 1 goto missing
"%JAVA%" "@%~dp0launch\jvm.options" %PREFLAB_JAVA_OPTS% -jar "%~dp0preflab.jar" %*
exit /b %ERRORLEVEL%

:missing
echo preflab: no JDK 25 found; install one (for example from https://adoptium.net) or set JAVA_HOME to it 1>&2
exit /b 1
