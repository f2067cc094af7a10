package io.cairngraph.benchmarks.social;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Sets Cairn's figures and answers against the rivals'. */
record Comparison(Figures figures, List<Row> rows) {
    Table table() {
        List<String> headings = new ArrayList<>(List.of("µs"));
        figures.engines().forEach(engine -> headings.add(engine.title()));
        headings.addAll(List.of("vs Gremlin rivals", "vs all rivals", "Target"));
        Table table = new Table(headings);
        for (Row row : rows) {
            List<String> cells = new ArrayList<>(List.of(row.title()));
            figures.engines().forEach(engine -> cells.add(cell(engine, row)));
            cells.add(ratio(row, Engine::speaksGremlin).map(Table::ratio).orElse(""));
            cells.add(ratio(row, engine -> true).map(Table::ratio).orElse(""));
            cells.add(verdict(row));
            table.add(cells);
        }
        return table;
    }

    /** For each row on which the engines disagree, what each of them said. */
    List<String> disagreements() {
        List<String> lines = new ArrayList<>();
        for (Row row : rows) {
            List<Engine> engines = figures.engines().stream()
                    .filter(engine -> figures.get(engine, row).isPresent())
                    .toList();
            if (engines.stream().map(engine -> answer(engine, row)).distinct().count() > 1) {
                engines.forEach(engine -> lines.add(row + ", " + engine.title() + ": " + answer(engine, row)));
            }
        }
        return lines;
    }

    private String answer(Engine engine, Row row) {
        return figures.get(engine, row).orElseThrow().answer();
    }

    private String cell(Engine engine, Row row) {
        return figures.get(engine, row)
                .map(measurement -> Table.figure(measurement.value()))
                .map(figure -> competes(engine, row) ? figure : "(" + figure + ")")
                .orElse("");
    }

    private String verdict(Row row) {
        double target = fastestRival(row, engine -> true).map(row::target).orElse(0.0);
        return ratio(row, engine -> true)
                .filter(ratio -> target > 0)
                .map(ratio -> Table.verdict(ratio, target))
                .orElse("");
    }

    private Optional<Double> ratio(Row row, Predicate<Engine> among) {
        return figures.get(Engine.CAIRN, row)
                .flatMap(cairn -> fastestRival(row, among).map(rival -> rival / cairn.value()));
    }

    private Optional<Double> fastestRival(Row row, Predicate<Engine> among) {
        return figures.engines().stream()
                .filter(engine -> engine != Engine.CAIRN && competes(engine, row) && among.test(engine))
                .flatMap(engine -> figures.get(engine, row).stream())
                .map(Measurement::value)
                .min(Double::compare);
    }

    static boolean competes(Engine engine, Row row) {
        return engine.usesDisk() || !row.needsDisk();
    }
}
