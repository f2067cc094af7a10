package io.cairngraph.loader.suggest;

import io.cairngraph.loader.table.Layout;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes drafts as a mapping for people to read: a line for each thing, and doubts as comments beside it. */
final class YamlText {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\p{L}\\p{N}_$/][\\p{L}\\p{N}_$/.-]*");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private final StringBuilder text = new StringBuilder();

    /** @param top what the mapping says before its tables */
    YamlText(List<String> comments, Map<String, Object> top, List<Draft> drafts) {
        comments.forEach(comment -> line("", List.of(comment)));
        Map<String, Object> shared = new LinkedHashMap<>(top);
        Set<Object> nulls = drafts.stream()
                .map(draft -> draft.settings.get("nulls"))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        if (nulls.size() == 1) {
            shared.put("nulls", nulls.iterator().next());
        }
        shared.forEach((name, value) -> line(name + ": " + flow(value)));
        line("tables:");
        drafts.stream().sorted(Comparator.comparing(draft -> !draft.isVertex)).forEach(draft -> table(draft, shared));
        List<Draft> keyed = drafts.stream()
                .filter(draft -> draft.isVertex && !draft.key.isEmpty())
                .toList();
        if (!keyed.isEmpty()) {
            line("indexes:");
        }
        for (Draft draft : keyed) {
            List<Object> keys = draft.key.stream()
                    .map(cell -> draft.fields.get(cell).settings.getOrDefault("name", draft.columns.get(cell)))
                    .toList();
            line("  - " + flow(map("label", draft.name, "keys", keys)));
        }
    }

    private void table(Draft draft, Map<String, Object> shared) {
        line(
                "  " + flow(draft.name) + ":",
                draft.rows < 0
                        ? List.of()
                        : List.of(String.format(Locale.ROOT, "%,d %s", draft.rows, draft.rows == 1 ? "row" : "rows")));
        draft.remarks.forEach(remark -> line("   ", List.of(remark)));
        draft.settings.forEach((name, value) -> {
            if (!value.equals(shared.get(name))) {
                line("    " + name + ": " + flow(value));
            }
        });
        if (draft.isVertex) {
            line("    vertex: "
                    + flow(map(
                            "label",
                            draft.name,
                            "id",
                            columns(draft, draft.key),
                            "prefix",
                            draft.sharesIds ? "" : null)));
        }
        if (!draft.links.isEmpty()) {
            line("    edges:");
        }
        for (Draft.Link link : draft.links) {
            List<Draft.Reference> ends =
                    Stream.of(link.from(), link.to()).filter(Objects::nonNull).toList();
            Map<String, Object> edge = map(
                    "label", link.label(),
                    "labelColumn", link.labelCell() == Layout.NONE ? null : draft.reference(link.labelCell()),
                    "from", end(draft, link.from()),
                    "to", end(draft, link.to()),
                    "missing",
                            ends.stream().noneMatch(Draft.Reference::dangles)
                                    ? null
                                    : draft.isVertex ? "skip" : "create");
            line(
                    "      - " + flow(edge),
                    ends.stream()
                            .map(Draft.Reference::remark)
                            .filter(remark -> !remark.isEmpty())
                            .distinct()
                            .toList());
        }
        if (draft.fields.stream().anyMatch(field -> !field.settings.isEmpty())) {
            line("    columns:");
        }
        for (int cell = 0; cell < draft.fields.size(); cell++) {
            Map<String, Object> settings = draft.fields.get(cell).settings;
            if (!settings.isEmpty()) {
                Object value = settings.size() == 1 ? settings.getOrDefault("type", settings) : settings;
                line("      " + flow(draft.reference(cell)) + ": " + flow(value), draft.fields.get(cell).remarks);
            }
        }
    }

    private static @Nullable Object end(Draft draft, Draft.@Nullable Reference reference) {
        return reference == null ? null : map("table", reference.parent(), "column", columns(draft, reference.cells()));
    }

    private static @Nullable Object columns(Draft draft, List<Integer> cells) {
        return cells.isEmpty()
                ? null
                : cells.size() == 1
                        ? draft.reference(cells.get(0))
                        : cells.stream().map(draft::reference).toList();
    }

    /** From names and values by turns, without those whose value is null. */
    static Map<String, Object> map(@Nullable Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            Object value = pairs[i + 1];
            if (value != null) {
                map.put(String.valueOf(pairs[i]), value);
            }
        }
        return map;
    }

    private static String flow(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(member -> member.getKey() + ": " + flow(member.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (value instanceof List<?> items) {
            return items.stream().map(YamlText::flow).collect(Collectors.joining(", ", "[", "]"));
        }
        String word = value.toString();
        // Other programs' YAML would read these as something else than text.
        if (value instanceof Number
                || (NEEDS_NO_QUOTES.matcher(word).matches() && !word.matches("(?i)null|no|yes|on|off|[\\d._]+"))) {
            return word;
        }
        String escaped = word.replace("\\", "\\\\").replace("\"", "\\\"");
        return '"'
                + UNPRINTABLE
                        .matcher(escaped)
                        .replaceAll(found ->
                                String.format("\\\\U%08x", found.group().codePointAt(0)))
                + '"';
    }

    private void line(String content) {
        line(content, List.of());
    }

    private void line(String content, List<String> comments) {
        text.append(content);
        if (!comments.isEmpty()) {
            text.append(content.isEmpty() ? "# " : content.isBlank() ? " # " : "  # ")
                    .append(UNPRINTABLE.matcher(String.join(". ", comments)).replaceAll("?"));
        }
        text.append('\n');
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
