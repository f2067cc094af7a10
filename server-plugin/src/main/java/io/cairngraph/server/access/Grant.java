package io.cairngraph.server.access;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A role in one space. Each set narrows what it can see and write; null means everything. */
public record Grant(
        Role role,
        @Nullable Set<String> vertexLabels,
        @Nullable Set<String> edgeLabels,
        @Nullable Set<String> properties) {

    public Grant {
        if (role.includes(Role.OWNER) && (vertexLabels != null || edgeLabels != null || properties != null)) {
            throw new IllegalArgumentException("Only a reader or a writer can be narrowed to labels or properties.");
        }
    }

    public static Grant of(Role role) {
        return new Grant(role, null, null, null);
    }

    public boolean narrowed() {
        return vertexLabels != null || edgeLabels != null || properties != null;
    }

    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("role", role.toString());
        describe("vertexLabels", vertexLabels, facts);
        describe("edgeLabels", edgeLabels, facts);
        describe("properties", properties, facts);
        return facts;
    }

    private static void describe(String name, @Nullable Set<String> names, Map<String, Object> facts) {
        if (names != null) {
            List<String> sorted = names.stream().sorted().toList();
            facts.put(name, sorted);
        }
    }
}
