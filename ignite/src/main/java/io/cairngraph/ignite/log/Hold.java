package io.cairngraph.ignite.log;

/**
 * A lease, as the log has it.
 *
 * @param process the open store that holds it
 * @param token tells this holding from all others of that process
 * @param renewedAt the entry that last renewed it
 */
public record Hold(long process, long token, long renewedAt) {}
