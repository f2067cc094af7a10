package io.cairngraph.benchmarks.growth;

import io.cairngraph.Settings;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;

/** What the benchmarks of growth share. Commits are not synced, since the disk's latency would hide the engine's work. */
final class Gauges {
    private Gauges() {}

    static Configuration settings(Path folder) {
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty(Settings.DIRECTORY, folder.toString());
        configuration.setProperty(Settings.SYNC, false);
        return configuration;
    }

    static double heapMegabytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
    }

    /** All that the process holds, so also what leaks outside the heap and the budget. It is 0 except on Linux. */
    static double residentMegabytes() throws IOException {
        Path status = Path.of("/proc/self/status");
        return (Files.exists(status) ? Files.readAllLines(status) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("VmRSS"))
                        .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
                        .sum();
    }

    /** A file that is deleted meanwhile counts as empty. */
    static double diskMegabytes(Path folder) {
        return bytes(folder.toFile()) / 1e6;
    }

    private static long bytes(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Arrays.stream(children).mapToLong(Gauges::bytes).sum();
    }

    static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    static void expect(Object actual, Object expected) {
        if (!actual.equals(expected)) {
            throw new IllegalStateException("Expected " + expected + ", but got " + actual);
        }
    }
}
