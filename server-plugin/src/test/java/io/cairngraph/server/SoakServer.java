package io.cairngraph.server;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** The soak's server, in a JVM of its own so that its figures are not the clients'. It prints its port, then a sample for each byte it reads. */
final class SoakServer {
    record Sample(long heapMegabytes, long directMegabytes, long residentMegabytes, long handles, long threads) {}

    private SoakServer() {}

    public static void main(String[] arguments) throws IOException {
        try (CairnServer server = CairnServer.start(
                TestServer.configuration(Path.of(arguments[0]), "cairn.sync=true", "cairn.memory=64m"))) {
            System.out.println(server.port());
            while (System.in.read() >= 0) {
                System.out.println(TestServer.JSON.writeValueAsString(sample()));
            }
        }
        System.exit(0);
    }

    private static Sample sample() throws IOException {
        System.gc();
        Path status = Path.of("/proc/self/status");
        long residentKilobytes = !Files.exists(status)
                ? 0
                : Files.readAllLines(status).stream()
                        .filter(line -> line.startsWith("VmRSS"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum();
        return new Sample(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
                PooledByteBufAllocator.DEFAULT.metric().usedDirectMemory() >> 20,
                residentKilobytes >> 10,
                ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class)
                        .getOpenFileDescriptorCount(),
                ManagementFactory.getThreadMXBean().getThreadCount());
    }
}
