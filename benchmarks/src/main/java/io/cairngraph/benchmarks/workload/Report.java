package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sets Cairn's figures and answers on a workload against the rivals', in Markdown. */
record Report(Figures figures, List<Row> rows) {
    /** Ends the name of the figure that gives the writer's commits a second beside a row. */
    static final String COMMITS = " commits";

    private static final int MOST_LISTED = 40;

    /** A rival's time over Cairn's. If either was cut off, it is a bound. */
    private record Ratio(String row, double value, boolean atLeast, boolean atMost) {
        @Override
        public String toString() {
            return (atLeast ? "> " : "") + (atMost ? "< " : "") + Table.ratio(value);
        }
    }

    /** A column of ratios, against the fastest of some engines. */
    private record Versus(String title, List<Engine> rivals) {}

    String of(Mode mode) {
        return mode == Mode.WRITER ? besideWriter() : besideRivals(mode);
    }

    /** Whether no answers differ, and Cairn failed on no row but those that TinkerGraph refuses too. */
    boolean isSound(List<Mode> modes) {
        return disagreements(modes).isEmpty()
                && rows.stream()
                        .noneMatch(row -> fails(Engine.CAIRN, modes, row) && !fails(Engine.TINKERGRAPH, modes, row));
    }

    private boolean fails(Engine engine, List<Mode> modes, Row row) {
        return all(engine, modes, row, Outcome.FAILED).findAny().isPresent();
    }

    /** The failures, and whether the answers agree. */
    List<String> answers(List<Mode> modes) {
        List<String> lines = new ArrayList<>(failures(modes));
        for (String query : queries()) {
            outvoted(answersTo(query, modes))
                    .ifPresent(rival -> lines.add(
                            query + ": " + rival.title() + " alone has another answer. Its time still counts."));
        }
        List<String> disagreements = disagreements(modes);
        List<String> unchecked = rows.stream()
                .filter(row -> !isCompared(row, modes))
                .map(Row::name)
                .toList();
        lines.add(
                disagreements.isEmpty()
                        ? "Cairn's answer is compared with the rivals' on %d of %d rows, and agrees."
                                .formatted(rows.size() - unchecked.size(), rows.size())
                        : "ANSWERS DIFFER:");
        lines.addAll(disagreements);
        if (!unchecked.isEmpty() && unchecked.size() < Math.min(rows.size(), MOST_LISTED)) {
            lines.add(
                    "Not compared, for want of a fixed answer from Cairn and a rival: " + String.join("; ", unchecked));
        }
        return lines;
    }

    private String besideRivals(Mode mode) {
        List<Engine> engines = figures.engines().stream()
                .filter(engine ->
                        rows.stream().anyMatch(row -> get(engine, mode, row).isPresent()))
                .toList();
        List<Engine> rivals =
                engines.stream().filter(engine -> engine != Engine.CAIRN).toList();
        List<Versus> columns = new ArrayList<>();
        if (rivals.contains(Engine.TINKERGRAPH)) {
            columns.add(new Versus("TinkerGraph", List.of(Engine.TINKERGRAPH)));
        }
        if (rivals.stream().anyMatch(engine -> engine != Engine.TINKERGRAPH)) {
            columns.add(new Versus("the fastest", rivals));
        }
        List<String> headings = new ArrayList<>(List.of(mode == Mode.DRIVER ? "µs, through the driver" : "µs"));
        engines.forEach(engine -> headings.add(engine.title()));
        columns.forEach(column -> headings.add("vs " + column.title));
        Table table = new Table(headings);
        for (Row row : rows) {
            List<String> cells = new ArrayList<>(List.of(row.name().replace("|", "\\|")));
            for (Engine engine : engines) {
                String cell = get(engine, mode, row).map(Report::cell).orElse("");
                cells.add(competes(engine, row) || cell.isEmpty() ? cell : "(" + cell + ")");
            }
            columns.forEach(column -> cells.add(
                    ratio(mode, row, column.rivals).map(Ratio::toString).orElse("")));
            table.add(cells);
        }
        StringBuilder text = new StringBuilder(table + "\n");
        List<Versus> means = new ArrayList<>(columns);
        rivals.stream()
                .filter(rival -> rival != Engine.TINKERGRAPH && rivals.size() > 1)
                .forEach(rival -> means.add(new Versus(rival.title(), List.of(rival))));
        for (boolean updates : List.of(false, true)) {
            for (Versus versus : means) {
                text.append(summary(
                        (updates ? "Updates" : "Reads") + " against " + versus.title,
                        rows.stream()
                                .filter(row -> (row.kind() == Row.Kind.UPDATE) == updates)
                                .flatMap(row -> ratio(mode, row, versus.rivals).stream())
                                .toList()));
            }
        }
        return text + spellings(mode);
    }

    private String besideWriter() {
        Table table = new Table(List.of("µs", "Alone", "Beside the writer", "Speed kept", "Commits/s"));
        List<Ratio> ratios = new ArrayList<>();
        for (Row row : rows) {
            get(Engine.CAIRN, Mode.WRITER, row).ifPresent(beside -> {
                Optional<Measurement> alone = get(Engine.CAIRN, Mode.EMBEDDED, row);
                Optional<Ratio> kept = alone.flatMap(other -> ratio(row, other, beside));
                kept.ifPresent(ratios::add);
                table.add(List.of(
                        row.name(),
                        alone.map(Report::cell).orElse(""),
                        cell(beside),
                        kept.map(Ratio::toString).orElse(""),
                        figures.get(Engine.CAIRN, beside.row() + COMMITS)
                                .filter(commits -> Outcome.of(beside) == Outcome.MEASURED)
                                .map(Report::cell)
                                .orElse("")));
            });
        }
        return table + "\n" + summary("Speed kept", ratios);
    }

    private static String summary(String title, List<Ratio> ratios) {
        if (ratios.isEmpty()) {
            return "";
        }
        double mean = Math.exp(ratios.stream()
                .mapToDouble(ratio -> Math.log(ratio.value))
                .average()
                .orElseThrow());
        Ratio worst = Collections.min(ratios, Comparator.comparingDouble(Ratio::value));
        long bounds =
                ratios.stream().filter(ratio -> ratio.atLeast || ratio.atMost).count();
        return "- %s: geometric mean %s over %d rows%s; %d under 1× and %d under 2×; worst %s (%s)\n"
                .formatted(
                        title,
                        Table.ratio(mean),
                        ratios.size(),
                        bounds == 0 ? "" : ", " + bounds + " of them counted at the cut-off",
                        ratios.stream().filter(ratio -> ratio.value < 1).count(),
                        ratios.stream().filter(ratio -> ratio.value < 2).count(),
                        worst,
                        worst.row);
    }

    /** How far apart Cairn's times are for the spellings of one query. */
    private String spellings(Mode mode) {
        Map<String, DoubleSummaryStatistics> times = new LinkedHashMap<>();
        for (Row row : rows) {
            get(Engine.CAIRN, mode, row)
                    .filter(Report::hasTime)
                    .ifPresent(own -> times.computeIfAbsent(row.query(), unused -> new DoubleSummaryStatistics())
                            .accept(own.value()));
        }
        times.values().removeIf(each -> each.getCount() < 2);
        List<String> apart = times.entrySet().stream()
                .filter(query ->
                        query.getValue().getMax() > 2 * query.getValue().getMin())
                .map(query -> query.getKey() + " "
                        + Table.ratio(
                                query.getValue().getMax() / query.getValue().getMin()))
                .toList();
        return times.isEmpty()
                ? ""
                : "- Cairn's spellings are within 2× of each other on %d of %d queries%s\n"
                        .formatted(
                                times.size() - apart.size(),
                                times.size(),
                                apart.isEmpty() ? "" : "; not on " + String.join("; ", apart));
    }

    private Optional<Ratio> ratio(Mode mode, Row row, List<Engine> rivals) {
        Optional<Measurement> fastest = rivals.stream()
                .filter(engine -> competes(engine, row))
                .flatMap(engine -> get(engine, mode, row).stream())
                .filter(Report::hasTime)
                .min(Comparator.comparingDouble(Measurement::value));
        return get(Engine.CAIRN, mode, row).flatMap(own -> fastest.flatMap(rival -> ratio(row, rival, own)));
    }

    /** Empty if either has no time, or both were cut off. */
    private static Optional<Ratio> ratio(Row row, Measurement rival, Measurement own) {
        boolean atLeast = Outcome.of(rival) == Outcome.CUT_OFF;
        boolean atMost = Outcome.of(own) == Outcome.CUT_OFF;
        return hasTime(rival) && hasTime(own) && !(atLeast && atMost)
                ? Optional.of(new Ratio(row.name(), rival.value() / own.value(), atLeast, atMost))
                : Optional.empty();
    }

    private List<String> failures(List<Mode> modes) {
        return figures.engines().stream()
                .flatMap(engine -> rows.stream()
                        .flatMap(row -> all(engine, modes, row, Outcome.FAILED))
                        .map(failure -> failure.row() + ", " + engine.title() + ": " + failure.answer()))
                .distinct()
                .toList();
    }

    /** For each query on which engines, modes or spellings disagree, what each of them said. */
    private List<String> disagreements(List<Mode> modes) {
        List<String> lines = new ArrayList<>();
        for (String query : queries()) {
            Map<Engine, Set<String>> answers = answersTo(query, modes);
            if (answers.values().stream().flatMap(Set::stream).distinct().count() > 1
                    && outvoted(answers).isEmpty()) {
                for (Engine engine : answers.keySet()) {
                    ofQuery(engine, modes, query)
                            .forEach(each -> lines.add(each.row() + ", " + engine.title() + ": " + each.answer()));
                }
            }
        }
        return lines.stream().distinct().toList();
    }

    /** The one rival that differs from Cairn and at least two others, which all agree. */
    private static Optional<Engine> outvoted(Map<Engine, Set<String>> answers) {
        Set<String> own = answers.getOrDefault(Engine.CAIRN, Set.of());
        List<Engine> others = answers.keySet().stream()
                .filter(engine -> !own.equals(answers.get(engine)))
                .toList();
        return own.size() == 1 && others.size() == 1 && answers.size() > 3
                ? Optional.of(others.get(0))
                : Optional.empty();
    }

    private Map<Engine, Set<String>> answersTo(String query, List<Mode> modes) {
        Map<Engine, Set<String>> answers = new TreeMap<>();
        for (Engine engine : figures.engines()) {
            ofQuery(engine, modes, query)
                    .forEach(each -> answers.computeIfAbsent(engine, unused -> new HashSet<>())
                            .add(each.answer()));
        }
        return answers;
    }

    private List<String> queries() {
        return rows.stream().map(Row::query).distinct().toList();
    }

    private boolean isCompared(Row row, List<Mode> modes) {
        return row.kind() != Row.Kind.UNCOMPARED
                && all(Engine.CAIRN, modes, row, Outcome.MEASURED).findAny().isPresent()
                && figures.engines().stream()
                        .anyMatch(engine -> engine != Engine.CAIRN
                                && ofQuery(engine, modes, row.query()).findAny().isPresent());
    }

    /** The answers to a query in any spelling. Those of an embedded run count whatever the modes, since all engines have them. */
    private Stream<Measurement> ofQuery(Engine engine, List<Mode> modes, String query) {
        List<Mode> withEmbedded = Stream.concat(Stream.of(Mode.EMBEDDED), modes.stream())
                .distinct()
                .toList();
        return rows.stream()
                .filter(row -> row.query().equals(query))
                .flatMap(row -> all(engine, withEmbedded, row, Outcome.MEASURED));
    }

    private Stream<Measurement> all(Engine engine, List<Mode> modes, Row row, Outcome outcome) {
        return modes.stream()
                .flatMap(mode -> get(engine, mode, row).stream())
                .filter(measurement -> Outcome.of(measurement) == outcome);
    }

    private Optional<Measurement> get(Engine engine, Mode mode, Row row) {
        return figures.get(engine, mode.key(row.on(engine)));
    }

    /** An update that reaches no disk is shown in brackets, and does not count. */
    private static boolean competes(Engine engine, Row row) {
        return engine.usesDisk() || row.kind() != Row.Kind.UPDATE;
    }

    private static boolean hasTime(Measurement measurement) {
        return measurement.value() > 0;
    }

    private static String cell(Measurement measurement) {
        return switch (Outcome.of(measurement)) {
            case MEASURED -> Table.figure(measurement.value());
            case CUT_OFF -> "over " + Table.figure(measurement.value());
            case FAILED -> "failed";
            case ABSENT -> "";
        };
    }
}
