package io.cairngraph.loader.suggest;

import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.Names;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides, once the keys are known, which tables are edges, and names the edges. */
final class Links {
    private static final Pattern BOOKKEEPING =
            Pattern.compile("(created|updated|inserted|modified)(at|on|date)?|lastupdated?");

    private Links() {}

    static void plan(List<Draft> drafts) {
        for (Draft draft : drafts) {
            List<Draft.Reference> ends = ends(draft, drafts);
            if (!ends.isEmpty()) {
                draft.isVertex = false;
                String label = draft.labelCell != Layout.NONE
                        ? null
                        : joinLabel(draft, ends.get(0).parent(), ends.get(1).parent());
                draft.links.add(new Draft.Link(label, draft.labelCell, ends.get(0), ends.get(1)));
                continue;
            }
            for (Draft.Reference reference : draft.references) {
                String column = reference.cells().size() == 1
                        ? Names.withoutKey(draft.columns.get(reference.cells().get(0)))
                        : "";
                boolean isOwnKey = reference.cells().equals(draft.key);
                draft.links.add(new Draft.Link(
                        column.isEmpty() || column.startsWith("~") || isOwnKey ? reference.parent() : column,
                        Layout.NONE,
                        null,
                        reference));
            }
            if (draft.key.isEmpty() && !draft.columns.isEmpty()) {
                draft.remarks.add("It has no key, so each row gets a new id");
            }
        }
    }

    /** The two ends of a table whose rows are edges; none if they are vertices. */
    private static List<Draft.Reference> ends(Draft draft, List<Draft> drafts) {
        if (!draft.ends.isEmpty()) {
            return draft.ends.stream()
                    .map(cell -> draft.references.stream()
                            .filter(reference -> reference.cells().contains(cell))
                            .findFirst()
                            .orElseThrow())
                    .toList();
        }
        boolean isParent = drafts.stream()
                .flatMap(other -> other.references.stream())
                .anyMatch(reference -> reference.parent().equals(draft.name));
        if (isParent || draft.references.size() != 2) {
            return List.of();
        }
        boolean hasGaps = draft.references.stream()
                .flatMap(reference -> reference.cells().stream())
                .anyMatch(cell -> draft.fields.get(cell).hasGaps);
        boolean keyedByEnds = draft.key.isEmpty()
                || draft.references.stream().allMatch(reference -> draft.key.containsAll(reference.cells()));
        boolean holdsNothingElse = IntStream.range(0, draft.columns.size())
                .allMatch(cell -> draft.key.contains(cell)
                        || draft.refersWith(cell)
                        || BOOKKEEPING
                                .matcher(Names.joined(draft.columns.get(cell)))
                                .matches());
        return !hasGaps && (keyedByEnds || holdsNothingElse) ? draft.references : List.of();
    }

    /** The table that starts, or that ends, a name such as person_likes_post. */
    static @Nullable String tableInName(Draft draft, int end, List<Draft> drafts) {
        List<String> words = Names.words(draft.name);
        for (int count = words.size() - 1; count > 0; count--) {
            String part = String.join(
                    "", end == 0 ? words.subList(0, count) : words.subList(words.size() - count, words.size()));
            for (Draft other : drafts) {
                if (!other.key.isEmpty() && Names.forms(other.name).contains(part)) {
                    return other.name;
                }
            }
        }
        return null;
    }

    /** The table's name, less those of its ends where it has them on both sides. */
    private static String joinLabel(Draft draft, String from, String to) {
        List<MatchResult> parts =
                Pattern.compile("[^-_ .]+").matcher(draft.name).results().toList();
        for (int first = 1; first < parts.size(); first++) {
            for (int last = first; last < parts.size() - 1; last++) {
                int start = parts.get(first).start();
                int end = parts.get(last).end();
                if (Names.namesTable(draft.name.substring(0, start), from)
                        && Names.namesTable(draft.name.substring(end), to)) {
                    return draft.name.substring(start, end);
                }
            }
        }
        return draft.name;
    }
}
