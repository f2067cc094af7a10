package io.cairngraph.server.settings;

import java.time.Duration;
import org.apache.commons.configuration2.BaseConfiguration;

/** What one client may ask of the server. Each is the setting {@code cairn.server.<name>}; sizes are in bytes. */
public record Limits(
        int requestSize,
        int nestingDepth,
        int steps,
        Duration queryTime,
        Duration administrationTime,
        long queryMemory,
        int resultSize,
        int resultCount,
        long unsentSize,
        long totalUnsentSize,
        int runningQueries,
        int connections,
        int openTransactions,
        Duration transactionIdleTime,
        int loginFailures) {

    public static Limits defaults() {
        return read(new SettingReader(new BaseConfiguration()));
    }

    static Limits read(SettingReader settings) {
        return new Limits(
                settings.smallSize("requestSize", "10m"),
                settings.count("nestingDepth", 64),
                settings.count("steps", 5_000),
                settings.duration("queryTime", "30s"),
                settings.duration("administrationTime", "24h"),
                settings.size("queryMemory", Long.toString(Runtime.getRuntime().maxMemory() / 5 * 2)),
                settings.smallSize("resultSize", "256m"),
                settings.count("resultCount", 10_000_000),
                settings.size("unsentSize", "1g"),
                settings.size("totalUnsentSize", "4g"),
                settings.count("runningQueries", 512),
                settings.count("connections", 4_096),
                settings.count("openTransactions", 256),
                settings.duration("transactionIdleTime", "5m"),
                settings.count("loginFailures", 5));
    }
}
