package io.cairngraph.server.access;

import io.cairngraph.server.query.RequestException;
import java.util.Map;

/** Who may call which service. One that is not listed here needs the admin role. */
public final class ServiceRules {
    private enum Rule {
        /** Shows a narrowed role only what it can see. */
        ANYONE(Role.READER),
        /** Tells of the whole space. */
        UNNARROWED(Role.READER),
        OWNER(Role.OWNER),
        ADMIN(Role.ADMIN),
        SERVER_ADMIN(Role.ADMIN);

        final Role role;

        Rule(Role role) {
            this.role = role;
        }
    }

    /** By name, or else by family: the name up to its last dot. */
    private static final Map<String, Rule> RULES = Map.ofEntries(
            Map.entry("--list", Rule.ANYONE),
            Map.entry("cairn.query.", Rule.ANYONE),
            Map.entry("cairn.transaction.", Rule.ANYONE),
            Map.entry("cairn.algo.", Rule.ANYONE),
            Map.entry("cairn.stats", Rule.UNNARROWED),
            Map.entry("cairn.index.list", Rule.ANYONE),
            Map.entry("cairn.index.", Rule.OWNER),
            Map.entry("cairn.space.list", Rule.ANYONE),
            Map.entry("cairn.space.", Rule.SERVER_ADMIN),
            Map.entry("cairn.user.password", Rule.ANYONE),
            Map.entry("cairn.user.", Rule.SERVER_ADMIN));

    private ServiceRules() {}

    /** Whether calls are audited, and may run for the longer time that building an index or a backup takes. */
    public static boolean isAdministration(String service) {
        return ruleOf(service).role.includes(Role.OWNER);
    }

    public static boolean allows(User user, String space, String service) {
        Rule rule = ruleOf(service);
        Grant grant = user.grantIn(space);
        return rule == Rule.SERVER_ADMIN
                ? user.administersServer()
                : grant != null && grant.role().includes(rule.role) && !(rule == Rule.UNNARROWED && grant.narrowed());
    }

    public static RequestException refusal(String service) {
        Rule rule = ruleOf(service);
        return RequestException.forbidden(service + " needs "
                + switch (rule) {
                    case SERVER_ADMIN -> "the admin role in every space.";
                    case UNNARROWED -> "a role that is not narrowed.";
                    default -> "the " + rule.role + " role.";
                });
    }

    private static Rule ruleOf(String service) {
        String family = service.substring(0, service.lastIndexOf('.') + 1);
        return RULES.getOrDefault(service, RULES.getOrDefault(family, Rule.ADMIN));
    }
}
