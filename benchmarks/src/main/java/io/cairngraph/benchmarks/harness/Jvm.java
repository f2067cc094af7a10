package io.cairngraph.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Starts programs with one engine on the classpath, since the rivals' TinkerPop and Java versions differ.
 *
 * <p>A rival's folder under {@code rivals} has a POM, which names its jars, and sources, which are compiled against
 * those jars and this module's classes. Code that runs there may use the JDK and the rival's jars only.
 */
public final class Jvm {
    private static final Path HOME =
            Path.of(System.getProperty("benchmarks.home", ".")).toAbsolutePath().normalize();
    private static final String DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

    private final Engine engine;
    private final Options options;
    private final Path jdk;
    private final String classpath;
    private final List<String> flags = new ArrayList<>(
            // Without touching the heap first, the early rows would pay for the kernel's page faults.
            List.of(
                    "-Xms6g",
                    "-Xmx6g",
                    "-XX:+AlwaysPreTouch",
                    "-XX:+UseG1GC",
                    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"));

    private Jvm(Engine engine, Options options, Path jdk, String classpath) {
        this.engine = engine;
        this.options = options;
        this.jdk = jdk;
        this.classpath = classpath;
        if (engine == Engine.ARCADEDB) {
            flags.add("--add-modules=jdk.incubator.vector");
        }
    }

    /** Fetches the engine's jars and compiles its sources, unless that is done already. */
    public static Jvm of(Engine engine, Options options)
            throws EngineAbsentException, IOException, InterruptedException {
        Path jdk = Path.of(System.getProperty("java.home"));
        if (Runtime.version().feature() < engine.oldestJava()) {
            jdk = options.newerJava;
            if (jdk == null) {
                throw new EngineAbsentException("it needs Java 21 or later; pass --java21 or set JAVA21_HOME");
            }
        }
        String classpath =
                engine.isBuiltIn() ? System.getProperty("java.class.path") : buildRival(engine.toString(), jdk);
        return new Jvm(engine, options, jdk, classpath);
    }

    /** As {@link #of}, from a folder under {@code rivals} other than the engine's own. */
    public static Jvm ofRival(Engine engine, String folder, Options options)
            throws EngineAbsentException, IOException, InterruptedException {
        Path jdk = Path.of(System.getProperty("java.home"));
        return new Jvm(engine, options, jdk, buildRival(folder, jdk));
    }

    /** Adds JVM options, which override the defaults. */
    public Jvm with(String... more) {
        flags.addAll(List.of(more));
        return this;
    }

    /** Lets Gryo, in which TinkerGraph ships air-routes, reflect into the JDK. */
    public Jvm withGryo() {
        return with(
                "--add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED");
    }

    /**
     * Runs a main class to its end, and returns what it passed to {@link Measurement#report}.
     *
     * @throws IOException if the program fails; the message names its log
     */
    public List<Measurement> run(String mainClass, Object... arguments) throws IOException, InterruptedException {
        List<Measurement> measurements = new ArrayList<>();
        run(measurements::add, mainClass, arguments);
        return measurements;
    }

    /** As {@link #run(String, Object...)}, handing over each figure as it comes, also those before a failure. */
    public void run(Consumer<Measurement> sink, String mainClass, Object... arguments)
            throws IOException, InterruptedException {
        Process process = start(mainClass, arguments);
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            lines.lines().flatMap(line -> Measurement.parse(line).stream()).forEach(measurement -> {
                System.err.printf("%s, %s: %s%n", engine.title(), measurement.row(), Table.figure(measurement.value()));
                sink.accept(measurement);
            });
        }
        if (process.waitFor() != 0) {
            throw new IOException(engine.title() + " failed; see " + output(mainClass, ".log"));
        }
    }

    /** Starts a main class. The caller reads its output; it is ended with this JVM at the latest. */
    public Process start(String mainClass, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString(), "-cp", classpath));
        command.addAll(flags);
        command.addAll(options.jvmOptions);
        if (options.profile) {
            command.add("-XX:FlightRecorderOptions=stackdepth=256");
            command.add("-XX:StartFlightRecording=settings=profile,filename=" + output(mainClass, ".jfr"));
        }
        command.addAll(List.of(Program.class.getName(), mainClass));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        Path log = output(mainClass, ".log");
        Process process = new ProcessBuilder(command)
                .directory(log.resolveSibling(".").toFile())
                .redirectError(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return process;
    }

    private Path output(String mainClass, String extension) throws IOException {
        String program = mainClass.substring(mainClass.lastIndexOf('.') + 1);
        return Files.createDirectories(options.work().resolve("logs")).resolve(engine + "-" + program + extension);
    }

    private static String buildRival(String name, Path jdk)
            throws EngineAbsentException, IOException, InterruptedException {
        Path folder = HOME.resolve("rivals/" + name).toAbsolutePath();
        Path pom = folder.resolve("pom.xml");
        Path jars = folder.resolve("target/classpath");
        if (!Files.exists(jars) || FileUtils.isFileNewer(pom.toFile(), jars.toFile())) {
            Files.deleteIfExists(jars);
            String goal = DEPENDENCY_PLUGIN + ":build-classpath";
            if (!succeeds(List.of("mvn", "-B", "-q", "-f", pom.toString(), goal, "-Dmdep.outputFile=" + jars))) {
                throw new EngineAbsentException("Maven could not fetch its jars");
            }
        }
        Path classes = folder.resolve("target/classes");
        List<String> own = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> Path.of(entry).toAbsolutePath().startsWith(HOME))
                .toList();
        String classpath = String.join(
                File.pathSeparator, classes.toString(), String.join(File.pathSeparator, own), Files.readString(jars));
        File compiled = folder.resolve("target/compiled").toFile();
        if (compiled.exists()
                && Stream.concat(own.stream(), Stream.of(folder + "/src"))
                        .map(File::new)
                        .filter(File::isDirectory)
                        .flatMap(source -> FileUtils.listFiles(source, null, true).stream())
                        .noneMatch(file -> FileUtils.isFileNewer(file, compiled))
                && FileUtils.isFileOlder(jars.toFile(), compiled)) {
            return classpath;
        }
        List<String> javac = new ArrayList<>(
                List.of(jdk.resolve("bin/javac").toString(), "-proc:none", "-cp", classpath, "-d", classes.toString()));
        FileUtils.listFiles(folder.resolve("src").toFile(), new String[] {"java"}, true)
                .forEach(source -> javac.add(source.toString()));
        if (!succeeds(javac)) {
            throw new IOException("The sources in " + folder + " do not compile");
        }
        FileUtils.touch(compiled);
        return classpath;
    }

    private static boolean succeeds(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(Redirect.DISCARD);
        return builder.redirectError(Redirect.INHERIT).start().waitFor() == 0;
    }
}
