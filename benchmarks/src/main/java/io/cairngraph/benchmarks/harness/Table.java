package io.cairngraph.benchmarks.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A Markdown table that also reads well in a terminal. The first column is text, the others are figures. */
public final class Table {
    private final List<List<String>> lines = new ArrayList<>();

    public Table(List<String> headings) {
        lines.add(headings);
    }

    public void add(List<String> cells) {
        lines.add(cells);
    }

    /** Three significant digits, which is more than a timing holds. */
    public static String figure(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
        return new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(rounded);
    }

    public static String ratio(double value) {
        return figure(value) + "×";
    }

    public static String verdict(double ratio, double target) {
        return ratio(target) + (ratio >= target ? " met" : " missed");
    }

    @Override
    public String toString() {
        int[] widths = IntStream.range(0, lines.get(0).size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .reduce(1, Math::max))
                .toArray();
        List<String> text = new ArrayList<>();
        for (List<String> line : lines) {
            StringBuilder cells = new StringBuilder("|");
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - line.get(column).length());
                cells.append(column == 0 ? " " + line.get(0) + padding : " " + padding + line.get(column))
                        .append(" |");
            }
            text.add(cells.toString());
        }
        StringBuilder rule = new StringBuilder("|");
        for (int column = 0; column < widths.length; column++) {
            rule.append("-".repeat(widths[column] + 1)).append(column == 0 ? "-|" : ":|");
        }
        text.add(1, rule.toString());
        return String.join("\n", text) + "\n";
    }
}
