package io.cairngraph.server.execution;

import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.User;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.query.Driver;
import java.util.LinkedHashMap;
import java.util.Map;

/** Who sent a request, and over what. */
public record Caller(User user, Link link) {
    public void audit(JsonLog audit, String event, String space, Map<String, ?> details) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("user", user.name());
        facts.put("address", link.address());
        facts.put("space", space);
        facts.putAll(details);
        audit.write(event, facts);
    }

    /** Users see and cancel their own work, and admins all in their spaces. */
    public boolean isReachedBy(User other, String space) {
        return user.name().equals(other.name()) || other.has(Role.ADMIN, space);
    }

    /** One connection. Compared by identity. */
    public interface Link {
        String address();

        Driver driver();

        boolean isOpen();

        /** Whether the client has stopped reading its replies. */
        boolean isStalled();
    }
}
