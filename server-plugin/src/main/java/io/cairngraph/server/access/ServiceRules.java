package io.cairngraph.server.access;

import io.cairngraph.server.query.RequestException;
import java.util.HashMap;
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
    private static final Map<String, Rule> RULES = new HashMap<>();

    static {
        add(Rule.ANYONE, "--list cairn.algo. cairn.query. cairn.transaction. cairn.user.password cairn.space.list");
        add(Rule.ANYONE, "cairn.search. cairn.index.list cairn.schema cairn.schema.export");
        add(Rule.ANYONE, "cairn.job.list cairn.job.status cairn.job.wait cairn.feed.read cairn.feed.status");
        add(Rule.ANYONE, "cairn.standby.position cairn.standby.await");
        add(Rule.UNNARROWED, "cairn.stats");
        add(Rule.OWNER, "cairn.index. cairn.schema. cairn.label. cairn.key. cairn.job.cancel cairn.sweep");
        add(Rule.SERVER_ADMIN, "cairn.user. cairn.space. cairn.restore cairn.standby.status");
    }

    private ServiceRules() {}

    private static void add(Rule rule, String services) {
        for (String service : services.split(" ", -1)) {
            RULES.put(service, rule);
        }
    }

    /** Whether calls are audited, and may run for the longer time that building an index or a backup takes. */
    public static boolean isAdministration(String service) {
        return ruleOf(service).role.includes(Role.OWNER);
    }

    /** Whether a second call does no more than the first did. */
    public static boolean isRepeatable(String service) {
        return !isAdministration(service) || service.equals("cairn.index.create");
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
