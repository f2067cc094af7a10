package io.cairngraph.server.access;

import io.cairngraph.server.monitor.JsonLog;
import java.util.LinkedHashMap;
import java.util.Map;

/** Changes to users by one actor, each recorded in the audit log. The services and the command line both use it. */
public record UserAdministration(Users users, JsonLog audit, String actor, String address) {
    public User create(String name, String password, Map<String, Grant> grants) {
        User user = users.create(name, password, grants);
        record("user created", name, Map.of("grants", user.describe().getOrDefault("grants", Map.of())));
        return user;
    }

    public void drop(String name) {
        users.drop(name);
        record("user removed", name, Map.of());
    }

    public void setPassword(String name, String password) {
        users.setPassword(name, password);
        record("password changed", name, Map.of());
    }

    public void grant(String name, String space, Grant grant) {
        users.grant(name, space, grant);
        record("role granted", name, Map.of("space", space, "grant", grant.describe()));
    }

    public void revoke(String name, String space) {
        users.revoke(name, space);
        record("role revoked", name, Map.of("space", space));
    }

    private void record(String event, String name, Map<String, Object> details) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("user", actor);
        facts.put("address", address);
        facts.put("subject", name);
        facts.putAll(details);
        audit.write(event, facts);
    }
}
