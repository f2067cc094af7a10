package io.cairngraph.maintenance;

import io.cairngraph.maintenance.Violation.Kind;
import io.cairngraph.maintenance.Violation.Remedy;
import io.cairngraph.store.Writes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects violations, and the writes that mend those whose remedy is allowed. */
final class Findings {
    private static final int LONGEST_KEY_SHOWN = 48;

    private final Set<Remedy> remedies;
    private final Writes fixes = new Writes();
    private final List<Violation> listed = new ArrayList<>();
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);

    Findings(Set<Remedy> remedies) {
        this.remedies = remedies;
    }

    void add(Kind kind, Supplier<String> description) {
        counts.merge(kind, 1L, Long::sum);
        if (listed.size() < Verification.MAX_LISTED) {
            listed.add(new Violation(kind, description.get()));
        }
    }

    /** @param proper what the key should hold, or null if it should not exist */
    void add(Kind kind, byte[] key, byte @Nullable [] proper, Supplier<String> description) {
        add(kind, description);
        if (remedies.contains(kind.remedy())) {
            if (proper == null) {
                fixes.delete(key);
            } else {
                fixes.put(key, proper);
            }
        }
    }

    Writes fixes() {
        return fixes;
    }

    Verification result(long vertices, long edges) {
        return new Verification(vertices, edges, List.copyOf(listed), Collections.unmodifiableMap(counts));
    }

    static String show(byte[] key) {
        return HexFormat.of().formatHex(key, 0, Math.min(key.length, LONGEST_KEY_SHOWN))
                + (key.length > LONGEST_KEY_SHOWN ? "..." : "");
    }
}
