package atlas.platform;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Ranks texts by the rare words that they share with a query. */
public final class Relevance<T> {
    /** A word, a part of a camelCase name, or two characters of a script without spaces. */
    private static final Pattern WORD = Pattern.compile(
            "(?=([\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]{2})).|\\p{Lu}?\\p{Ll}{2,}|\\p{Lu}{2,}(?!\\p{Ll})|\\p{Lo}{3,}");
    /** Cutting words short makes "record" meet "recording". */
    private static final int STEM = 6;
    /** What scores under this share of the best has only common words in common. */
    private static final double FLOOR = 0.4;

    private final List<T> items;
    private final int[] sizes;
    private final Map<String, BitSet> holders = new HashMap<>();

    /** Reads the texts once, for any number of queries. */
    public Relevance(List<T> items, Function<T, String> text) {
        this.items = items;
        this.sizes = new int[items.size()];
        for (int index = 0; index < sizes.length; index++) {
            Set<String> words = words(text.apply(items.get(index)));
            sizes[index] = words.size();
            for (String word : words) {
                holders.computeIfAbsent(word, first -> new BitSet()).set(index);
            }
        }
    }

    public static <T> List<T> rank(String query, List<T> items, Function<T, String> text) {
        return new Relevance<>(items, text).rank(query);
    }

    public List<T> rank(String query) {
        double[] scores = new double[sizes.length];
        words(query).stream().map(holders::get).filter(Objects::nonNull).forEach(holding -> {
            double rarity = Math.log(1 + (double) sizes.length / holding.cardinality());
            holding.stream().forEach(index -> scores[index] += rarity / Math.log(10.0 + sizes[index]));
        });
        double best = Arrays.stream(scores).max().orElse(0);
        return IntStream.range(0, items.size())
                .filter(index -> scores[index] > FLOOR * best)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -scores[index]))
                .map(items::get)
                .toList();
    }

    private static Set<String> words(String text) {
        Set<String> words = new HashSet<>();
        WORD.matcher(text).results().forEach(found -> {
            String word = (found.group(1) == null ? found.group() : found.group(1)).toLowerCase(Locale.ROOT);
            words.add(word.substring(0, Math.min(STEM, word.length())));
        });
        return words;
    }
}
