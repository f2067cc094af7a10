package io.cairngraph.benchmarks.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every benchmark takes: a picocli mixin. */
public final class Options {
    @Option(
            names = "--work",
            defaultValue = "${env:CAIRN_BENCHMARK_WORK:-${sys:benchmarks.home:-.}/target/work}",
            description = "Folder that keeps loaded databases, figures and logs between runs.")
    Path work = Path.of("");

    @Option(names = "--seconds", description = "Time to measure each row, after a warm-up at least as long.")
    double seconds = 1;

    @Option(
            names = "--java21",
            defaultValue = "${env:JAVA21_HOME}",
            description = "A JDK of version 21 or later, for the rivals that need one.")
    @Nullable
    Path newerJava;

    @Option(names = "--jvm", description = "An option for each engine's JVM, such as --jvm=-Dcairn.memory=1g.")
    List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--profile", description = "Record each engine's JVM with JFR, beside its log.")
    boolean profile;

    public Path work() {
        return work.toAbsolutePath();
    }

    public double seconds() {
        return seconds;
    }
}
