package atlas.agents.routing;

import atlas.agents.YamlValue;
import atlas.agents.copilot.Copilot;
import atlas.agents.models.Model;
import atlas.agents.providers.Provider;
import atlas.platform.Environment;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of models by name: the bundled {@code models.yaml}, and the user's own on top of it. */
final class Catalogue {
    private static final String FILE = "models.yaml";
    private static final Pattern REMARK = Pattern.compile("\\([^()]*\\)");
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final YamlValue BUNDLED_FILE = YamlValue.parse(Text.resource(Catalogue.class, FILE), FILE);
    private static final Catalogue BUNDLED = new Catalogue(BUNDLED_FILE);

    /**
     * A model by its name in a picker.
     *
     * @param models one for each provider that serves it; none once it is retired
     */
    record Entry(String name, List<Model> models, Optional<String> successor) {}

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Map<String, Model> byId = new HashMap<>();
    private final Map<String, List<String>> tiers = new HashMap<>();

    private Catalogue(YamlValue... files) {
        List.of(files).forEach(this::add);
    }

    static Catalogue load(Environment environment) {
        Path own = environment.configFolder().resolve(FILE);
        return Files.isRegularFile(own)
                ? new Catalogue(BUNDLED_FILE, YamlValue.parse(Text.read(own), own.toString()))
                : BUNDLED;
    }

    /** By its name in a picker or its id at any provider, however it is punctuated. */
    Optional<Entry> find(String name) {
        String key = key(name);
        return Optional.ofNullable(entries.get(key))
                .or(() -> entries.values().stream()
                        .filter(entry -> entry.models().stream()
                                .anyMatch(model -> key(model.id()).equals(key)))
                        .findFirst());
    }

    /** Any id is a model; the catalogue only adds what it knows. */
    Model model(String provider, String id) {
        var unknown = new Model(provider, id, usualContext(provider));
        return byId.getOrDefault(unknown.name(), unknown);
    }

    List<String> tier(String name) {
        return tiers.getOrDefault(name, List.of());
    }

    private void add(YamlValue file) {
        Map<String, YamlValue> sections = file.entries("models", "tiers");
        optional(sections, "models").ifPresent(models -> models.entries().forEach(this::addModel));
        optional(sections, "tiers")
                .ifPresent(all -> all.entries("planning", "coding", "fast")
                        .forEach((tier, names) -> tiers.put(tier, names.texts())));
    }

    private void addModel(String name, YamlValue value) {
        var fields = value.entries("ids", "vendor", "context", "price", "features", "successor");
        var models = new ArrayList<Model>();
        optional(fields, "ids")
                .map(ids -> ids.entries(providers().toArray(String[]::new)))
                .orElse(Map.of())
                .forEach((provider, id) -> models.add(new Model(
                        provider,
                        id.text(),
                        optional(fields, "context").map(Catalogue::context).orElse(usualContext(provider)),
                        optional(fields, "vendor").map(YamlValue::text).orElse(provider),
                        optional(fields, "price").map(Catalogue::price),
                        features(fields.get("features")))));
        models.forEach(model -> byId.put(model.name(), model));
        entries.put(
                key(name), new Entry(name, models, optional(fields, "successor").map(YamlValue::text)));
    }

    /** Every name that may stand before a model's id. */
    static List<String> providers() {
        return Stream.concat(Provider.all().stream().map(Provider::id), Stream.of(Copilot.ID))
                .toList();
    }

    private static long usualContext(String provider) {
        return Provider.named(provider).map(Provider::usualContext).orElse(Provider.USUAL_CONTEXT);
    }

    private static long context(YamlValue value) {
        if (value.number() < 1000) {
            throw value.wrong("A context is counted in tokens, and must be at least 1000.");
        }
        return (long) value.number();
    }

    private static Model.Price price(YamlValue value) {
        double[] rates = value.items().stream().mapToDouble(YamlValue::number).toArray();
        if (rates.length < 2 || rates.length > 4) {
            throw value.wrong("A price is [input, output, cache read, cache write]; the last two are optional.");
        }
        return new Model.Price(rates[0], rates[1], rates[rates.length > 2 ? 2 : 0], rates[rates.length > 3 ? 3 : 0]);
    }

    private static Set<Model.Feature> features(@Nullable YamlValue value) {
        List<String> names = Stream.of(Model.Feature.values())
                .map(feature -> feature.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        return Stream.ofNullable(value)
                .flatMap(list -> list.items().stream())
                .map(item -> {
                    if (!names.contains(item.text())) {
                        throw item.unknown(names);
                    }
                    return Model.Feature.valueOf(
                            item.text().toUpperCase(Locale.ROOT).replace('-', '_'));
                })
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Optional<YamlValue> optional(Map<String, YamlValue> fields, String name) {
        return Optional.ofNullable(fields.get(name));
    }

    static String key(String name) {
        String bare = REMARK.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
        return PUNCTUATION.matcher(bare).replaceAll(" ").strip();
    }
}
