package atlas.agents.providers;

import atlas.agents.models.Line;
import atlas.agents.models.Model;
import atlas.platform.Environment;
import atlas.platform.Overlap;
import atlas.platform.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A service that Atlas calls over HTTP. To add one, extend this, list it in {@link #all}, and its key in Secrets. */
public abstract class Provider {
    /** What to assume of a model that the catalogue does not know. */
    public static final long USUAL_CONTEXT = 128_000;

    private final String id;
    final String urlVariable;
    final String usualUrl;
    private final List<String> keyVariables;

    /** {@code usualUrl} is empty where only the user knows the address. */
    Provider(String id, String urlVariable, String usualUrl, String... keyVariables) {
        this.id = id;
        this.urlVariable = urlVariable;
        this.usualUrl = usualUrl;
        this.keyVariables = List.of(keyVariables);
    }

    public static List<Provider> all() {
        return List.of(
                new Anthropic(),
                new OpenAi(),
                new Gemini(),
                new Azure(),
                new OpenRouter(),
                new ChatServer(),
                new Ollama());
    }

    public static Optional<Provider> named(String name) {
        return all().stream()
                .filter(provider -> provider.id.equalsIgnoreCase(name))
                .findFirst();
    }

    /** Those that the user has set up. */
    public static List<Provider> configured(Environment environment) {
        return all().stream().filter(provider -> provider.isSetUp(environment)).toList();
    }

    /** A new wire, for one request. */
    abstract Wire wire();

    /** The address to call, from one as people write it. */
    String complete(String url) {
        return url;
    }

    /** What to do when nothing listens at its address. */
    String howToStart() {
        return "Start it, or correct " + urlVariable;
    }

    /** For a {@link Fault.Kind#NOT_RUNNING}. {@code then} ends the advice. */
    public final Problem notRunning(Environment environment, String then) {
        return Problem.failed(
                "The server for " + id + " is not running.",
                "Nothing answers at " + Endpoint.of(this, environment).url() + ".",
                howToStart() + then);
    }

    /** The variables that the user has to set. */
    public List<String> needs() {
        return List.of(keyVariable());
    }

    /** Whether a model of this provider can be asked for by name. */
    public boolean usable(Environment environment) {
        return isSetUp(environment);
    }

    public long usualContext() {
        return USUAL_CONTEXT;
    }

    /** The model as it is served here. May ask the server. */
    public Model fit(Model model, Environment environment) {
        return model;
    }

    public final String id() {
        return id;
    }

    public final String keyVariable() {
        return keyVariables.get(0);
    }

    /** The variables that set it up. Refuses a key or an address that is malformed. */
    public final List<String> variablesSet(Environment environment) {
        var unused = Endpoint.of(this, environment);
        return Stream.concat(keyVariables.stream(), Stream.of(urlVariable))
                .filter(name -> environment.get(name).isPresent())
                .toList();
    }

    /** Each request runs on a thread of its own, because a read from a socket cannot be interrupted. */
    public final Line line(Environment environment, Duration stall) {
        var http = new Http(Endpoint.of(this, environment), stall);
        return outgoing ->
                Overlap.start(new Exchange(this, outgoing, http)::run).get();
    }

    final Optional<String> key(Environment environment) {
        return keyVariables.stream()
                .flatMap(name -> environment.get(name).stream())
                .map(String::strip)
                .findFirst();
    }

    private boolean isSetUp(Environment environment) {
        return needs().stream()
                .allMatch(name -> (name.equals(urlVariable) ? environment.get(name) : key(environment)).isPresent());
    }
}
