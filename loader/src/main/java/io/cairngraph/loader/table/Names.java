package io.cairngraph.loader.table;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What the names of tables and columns say of each other, in English. */
public final class Names {
    private static final Pattern BETWEEN_WORDS = Pattern.compile(
            "[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");
    private static final Set<String> KEY_WORDS =
            Set.of("id", "key", "code", "no", "nr", "num", "number", "uuid", "fk", "pk", "sk", "ref");
    private static final Map<String, String> IRREGULAR =
            Map.of("people", "person", "children", "child", "men", "man", "women", "woman", "vertices", "vertex");

    private Names() {}

    /** In lower case: {@code shipToID} is ship, to and id. */
    public static List<String> words(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** The words in lower case with nothing between them. */
    public static String joined(String name) {
        return String.join("", words(name));
    }

    /** Whether the name ends like that of a key, as {@code shelf_id} does. */
    public static boolean isKey(String column) {
        List<String> words = words(column);
        return !words.isEmpty() && KEY_WORDS.contains(words.get(words.size() - 1));
    }

    /** What a column is the key of, as it spells it: {@code shelf} for {@code shelfID}. */
    public static String withoutKey(String column) {
        if (!isKey(column)) {
            return column;
        }
        List<String> words = words(column);
        int end = StringUtils.lastIndexOfIgnoreCase(column, words.get(words.size() - 1));
        return StringUtils.stripEnd(column.substring(0, Math.max(0, end)), "_-. ");
    }

    /** The spellings of a table's name, singular too, as {@link #joined} gives them. */
    public static Set<String> forms(String table) {
        String name = joined(table).replaceFirst("^(tbl|dim|fact)(?=...)", "");
        Set<String> forms = new HashSet<>(List.of(name, joined(table), IRREGULAR.getOrDefault(name, name)));
        Map.of("s", "", "es", "", "ies", "y", "ves", "f").forEach((plural, singular) -> {
            if (name.endsWith(plural) && name.length() > plural.length() + 1) {
                forms.add(StringUtils.removeEnd(name, plural) + singular);
            }
        });
        return forms;
    }

    /** Whether a column is named after a table, as {@code shelfID}, {@code shelfid} and {@code shelf} are after shelves. */
    public static boolean namesTable(String column, String table) {
        Set<String> forms = forms(table);
        String name = joined(column);
        return forms.contains(name)
                || KEY_WORDS.stream().anyMatch(word -> forms.contains(StringUtils.removeEnd(name, word)))
                || forms.contains(StringUtils.removeStart(name, "id"));
    }
}
