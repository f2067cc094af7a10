package io.cairngraph.benchmarks.growth;

import io.cairngraph.Settings;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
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
