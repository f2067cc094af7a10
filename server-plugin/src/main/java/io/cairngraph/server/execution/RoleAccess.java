package io.cairngraph.server.execution;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.ServiceRules;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.query.RequestException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A grant, as the engine asks about it. This is the only enforcement there is, and no strategy or step lies below it. */
final class RoleAccess implements Access {
    private final Grant grant;
    private final String space;
    private final boolean refuseFullScans;
    private final JsonLog audit;
    private volatile @Nullable RunningQuery running;

    RoleAccess(Grant grant, String space, boolean refuseFullScans, JsonLog audit) {
        this.grant = grant;
        this.space = space;
        this.refuseFullScans = refuseFullScans;
        this.audit = audit;
    }

    Grant grant() {
        return grant;
    }

    void workFor(@Nullable RunningQuery running) {
        this.running = running;
    }

    @Override
    public boolean hidesAnything() {
        return grant.narrowed();
    }

    @Override
    public boolean sees(Label label) {
        return seesLabel(label.kind(), label.name());
    }

    @Override
    public boolean sees(Label label, String key) {
        return covers(grant.properties(), key);
    }

    private boolean seesLabel(ElementKind kind, String label) {
        return covers(kind == ElementKind.VERTEX ? grant.vertexLabels() : grant.edgeLabels(), label);
    }

    private static boolean covers(@Nullable Set<String> names, String name) {
        return names == null || names.contains(name);
    }

    @Override
    public void checkWrite(ElementKind kind, String label, @Nullable String key) {
        if (!grant.role().includes(Role.WRITER)) {
            throw RequestException.forbidden("A reader cannot change the space " + space + ".");
        }
        if (!seesLabel(kind, label)) {
            throw RequestException.forbidden("Your role does not cover the " + kind + " label " + label + ".");
        }
        if (key != null && !covers(grant.properties(), key)) {
            throw RequestException.forbidden("Your role does not cover the property " + key + ".");
        }
    }

    @Override
    public void checkVariables(boolean write) {
        if (grant.narrowed() || (write && !grant.role().includes(Role.WRITER))) {
            throw RequestException.forbidden("Your role does not cover the graph's variables.");
        }
    }

    @Override
    public void checkService(String name, Map<?, ?> parameters) {
        RunningQuery query = Objects.requireNonNull(running);
        Caller caller = query.caller();
        boolean allowed = ServiceRules.allows(caller.user(), space, name);
        if (ServiceRules.isAdministration(name)) {
            Map<String, Object> facts = new LinkedHashMap<>();
            // The user services record what they change, without the passwords that their parameters hold.
            if (!name.startsWith("cairn.user.")) {
                facts.put("parameters", StringUtils.abbreviate(parameters.toString(), 1_000));
            }
            facts.put("allowed", allowed);
            caller.audit(audit, name, space, facts);
        }
        if (!allowed) {
            throw ServiceRules.refusal(name);
        }
        if (Boolean.TRUE.equals(parameters.get("detach")) && !grant.role().includes(Role.OWNER)) {
            throw RequestException.forbidden("A detached job has no time limit, so it needs the owner role.");
        }
        if (!ServiceRules.isRepeatable(name)) {
            query.noteLastingService(name);
        }
    }

    @Override
    public void beforeScan(Label label, List<String> keys) {
        RunningQuery query = running;
        if (query == null || query.isAdministration() || !sees(label)) {
            return;
        }
        String index = keys.isEmpty() ? null : indexCall(label, keys);
        if (index != null) {
            query.noteMissingIndex(index);
        }
        if (refuseFullScans) {
            throw RequestException.forbidden(
                    "The query would read every %s labelled %s, and cairn.server.refuseFullScans is on. %s"
                            .formatted(
                                    label.kind(),
                                    label.name(),
                                    index == null
                                            ? "Start from ids, or from has() on an indexed key."
                                            : "The index that is missing: " + index));
        }
    }

    private static String indexCall(Label label, List<String> keys) {
        return "g.call('cairn.index.create', [on:'%s', label:%s, keys:[%s]])"
                .formatted(
                        label.kind(),
                        quoted(label.name()),
                        keys.stream().map(RoleAccess::quoted).collect(Collectors.joining(",")));
    }

    /** An owner will paste the advice, so a writer's choice of names must stay text. */
    private static String quoted(String name) {
        return "'"
                + name.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'";
    }
}
