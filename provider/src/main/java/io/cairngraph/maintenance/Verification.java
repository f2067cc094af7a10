package io.cairngraph.maintenance;

import java.util.List;
import java.util.Map;

/**
 * What a check of one snapshot found.
 *
 * @param violations the first {@link #MAX_LISTED}; empty if the graph is sound
 * @param counts how many there are of each kind in all
 */
public record Verification(long vertices, long edges, List<Violation> violations, Map<Violation.Kind, Long> counts) {
    public static final int MAX_LISTED = 1000;

    public boolean isSound() {
        return violations.isEmpty();
    }

    public long total() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
