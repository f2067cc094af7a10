package io.cairngraph.server.access;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A user and their grants, by the name of the space. */
public record User(String name, String passwordHash, Map<String, Grant> grants) {
    /** In place of a space's name: every space that has no grant of its own. */
    public static final String EVERY_SPACE = "*";

    /** Whoever connects to a server that has no users. No real user can have this name. */
    public static final User ANONYMOUS = new User("(anonymous)", "", Map.of(EVERY_SPACE, Grant.of(Role.ADMIN)));

    public @Nullable Grant grantIn(String space) {
        return grants.getOrDefault(space, grants.get(EVERY_SPACE));
    }

    public boolean has(Role role, String space) {
        Grant grant = grantIn(space);
        return grant != null && grant.role().includes(role);
    }

    /** The same user, seeing the same, with no role above the reader's. */
    public User asReader() {
        Map<String, Grant> reading = new TreeMap<>(grants);
        reading.replaceAll(
                (space, grant) -> new Grant(Role.READER, grant.vertexLabels(), grant.edgeLabels(), grant.properties()));
        return new User(name, passwordHash, reading);
    }

    public boolean administersServer() {
        return has(Role.ADMIN, EVERY_SPACE);
    }

    public boolean administersFiles() {
        return grants.values().stream().anyMatch(grant -> grant.role() == Role.ADMIN);
    }

    /** Everything but the password. */
    public Map<String, Object> describe() {
        Map<String, Object> spaces = new TreeMap<>();
        grants.forEach((space, grant) -> spaces.put(space, grant.describe()));
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("name", name);
        facts.put("grants", spaces);
        return facts;
    }

    @Override
    public String toString() {
        return name;
    }
}
