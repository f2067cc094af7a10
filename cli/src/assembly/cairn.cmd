@echo off
rem The cairn command on Windows. JAVA_HOME chooses the JVM, and CAIRN_JAVA_OPTIONS adds options such as -Xmx8g.
setlocal
set "library=%~dp0..\lib"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

set "options=--enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow -Dfile.encoding=UTF-8"
rem Gryo, the format of TinkerPop's sample graphs, reflects into the JDK.
for %%p in (java.io java.lang java.lang.invoke java.lang.reflect java.net java.nio java.util java.util.concurrent java.util.concurrent.atomic sun.nio.cs) do call set "options=%%options%% --add-opens=java.base/%%p=ALL-UNNAMED"

rem Jansi comes first because JLine bundles an older copy of its classes, on which the Console dies.
for %%j in ("%library%\jansi-*.jar") do set "jansi=%%~j"
"%java%" %options% %CAIRN_JAVA_OPTIONS% -cp "%jansi%;%library%\*" io.cairngraph.cli.Cairn %*
exit /b %errorlevel%
