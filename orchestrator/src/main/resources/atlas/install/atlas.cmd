@echo off
rem Starts Atlas from an installed copy or an unpacked release.
setlocal DisableDelayedExpansion
set "ATLAS_BUILD=%~dp0..\lib\atlas\release"
set "ATLAS_JAVA="
for %%j in (java.exe) do set "ATLAS_JAVA=%%~$PATH:j"
if defined JAVA_HOME set "ATLAS_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined ATLAS_JAVA_HOME set "ATLAS_JAVA=%ATLAS_JAVA_HOME:"=%\bin\java.exe"
if not exist "%ATLAS_JAVA%" goto unfit

rem An upgrade may replace this file meanwhile. cmd would read on from the same offset, but it finds a label anywhere.
"%ATLAS_JAVA%" "@%ATLAS_BUILD%\jvm.options" "-Datlas.launcher=%~dp0atlas.cmd" -jar "%ATLAS_BUILD%\atlas.jar" %* & goto ended
:ended
if not %ERRORLEVEL% == 1 exit /b %ERRORLEVEL%
rem The option came with 17.
"%ATLAS_JAVA%" --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if not errorlevel 1 exit /b 1

:unfit
>&2 echo Error: Atlas cannot start.
>&2 echo Cause: ATLAS_JAVA_HOME, JAVA_HOME or else the PATH leads to no java.exe, or to one older than 17.
>&2 echo Next:  install Java 17 or later, or set ATLAS_JAVA_HOME to it
exit /b 1
