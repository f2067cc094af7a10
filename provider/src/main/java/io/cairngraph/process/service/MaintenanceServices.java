package io.cairngraph.process.service;

import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backup;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.maintenance.Maintenance;
import io.cairngraph.maintenance.Verification;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** {@code cairn.verify}, {@code repair}, {@code stats}, {@code checkpoint} and {@code backup}. */
public final class MaintenanceServices {
    private static final String PATH = "the folder of backups";

    private MaintenanceServices() {}

    public static void register(ServiceRegistry registry) {
        add(
                registry,
                "cairn.verify",
                Map.of(),
                false,
                (graph, arguments) -> describe(maintenance(graph).verify()));
        add(
                registry,
                "cairn.repair",
                Map.of("discardDamaged", "whether to delete unreadable rows, edges without an end and stray keys"),
                true,
                (graph, arguments) -> describe(maintenance(graph).repair(arguments.flag("discardDamaged"))));
        add(
                registry,
                "cairn.stats",
                Map.of(
                        "supernodes",
                        "how many of the vertices with the most edges to name; above 0, all keys are read"),
                false,
                (graph, arguments) -> maintenance(graph)
                        .statistics(whole(arguments, "supernodes").orElse(0)));
        add(registry, "cairn.checkpoint", Map.of(), true, (graph, arguments) -> checkpoint(maintenance(graph)));
        add(
                registry,
                "cairn.backup",
                Map.of("path", PATH, "keep", "how many backups of this space to keep; all if not given"),
                true,
                MaintenanceServices::backUp);
        add(
                registry,
                "cairn.backup.check",
                Map.of("path", PATH, "number", "which backup; the newest if not given"),
                false,
                (graph, arguments) -> backups(graph, arguments)
                        .check(whole(arguments, "number"))
                        .toMap());
        registry.registerService(
                new StartService("cairn.backup.list", Map.of("path", PATH), false, MaintenanceServices::list));
        registry.registerService(new StartService(
                "cairn.archive.list",
                Map.of("path", "the archive's folder", "check", "whether to read every commit against its checksum"),
                false,
                MaintenanceServices::spans));
    }

    private static void add(
            ServiceRegistry registry,
            String name,
            Map<String, String> parameters,
            boolean writes,
            BiFunction<BaseGraph, Arguments, Map<String, ?>> action) {
        registry.registerService(new StartService(
                name, parameters, writes, (graph, arguments) -> IteratorUtils.of(action.apply(graph, arguments))));
    }

    private static Map<String, Object> checkpoint(Maintenance maintenance) {
        return Map.of(
                "space",
                maintenance.space(),
                "folder",
                maintenance.checkpoint().getFileName().toString());
    }

    private static Map<String, Object> backUp(BaseGraph graph, Arguments arguments) {
        OptionalInt keep = whole(arguments, "keep");
        if (keep.orElse(1) < 1) {
            throw arguments.invalid("keep", "at least 1");
        }
        Backups backups = backups(graph, arguments);
        Backup backup = maintenance(graph).backUp(backups);
        keep.ifPresent(backups::keepNewest);
        return backup.toMap();
    }

    private static Iterator<?> list(BaseGraph graph, Arguments arguments) {
        return IteratorUtils.map(backups(graph, arguments).list().iterator(), Backup::toMap);
    }

    private static Iterator<?> spans(BaseGraph graph, Arguments arguments) {
        Archive archive = new Archive(
                Path.of(arguments.required("path", String.class)),
                maintenance(graph).space());
        return IteratorUtils.map(
                (arguments.flag("check") ? archive.check() : archive.spans()).iterator(), Archive.Span::toMap);
    }

    private static Maintenance maintenance(BaseGraph graph) {
        if (Internals.of(graph).access().hidesAnything()) {
            throw new IllegalStateException("This service reads the whole graph, and part of it is hidden from you.");
        }
        return new Maintenance(Internals.of(graph).engine(), graph.configuration());
    }

    private static Backups backups(BaseGraph graph, Arguments arguments) {
        return maintenance(graph).backups(Path.of(arguments.required("path", String.class)));
    }

    /** An optional parameter that is a small whole number. */
    public static OptionalInt whole(Arguments arguments, String name) {
        if (!arguments.has(name)) {
            return OptionalInt.empty();
        }
        long number = arguments.whole(name);
        if (number != (int) number) {
            throw arguments.invalid(name, "below 2^31");
        }
        return OptionalInt.of((int) number);
    }

    private static Map<String, Object> describe(Maintenance.Repair repair) {
        Map<String, Object> result = describe(repair.after());
        result.put("before", describe(repair.before()));
        return result;
    }

    private static Map<String, Object> describe(Verification verification) {
        Map<String, Long> counts = new LinkedHashMap<>();
        verification.counts().forEach((kind, count) -> counts.put(kind.toString(), count));
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("sound", verification.isSound());
        result.put("vertices", verification.vertices());
        result.put("edges", verification.edges());
        result.put("total", verification.total());
        result.put("counts", counts);
        result.put(
                "violations",
                new ArrayList<>(verification.violations().stream()
                        .map(violation -> Map.of(
                                "kind", violation.kind().toString(),
                                "description", violation.description(),
                                "remedy", violation.kind().remedy().name().toLowerCase(Locale.ROOT)))
                        .toList()));
        return result;
    }
}
