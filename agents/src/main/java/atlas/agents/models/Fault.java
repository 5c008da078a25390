package atlas.agents.models;

import atlas.platform.Outbound;
import atlas.platform.Secrets;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request that brought no reply, sorted by the status and the provider's error object, never by a model's words. */
public final class Fault extends RuntimeException {
    public enum Kind {
        /** Worth another try. */
        PASSING,
        /** Nothing listens at an address of this machine. */
        NOT_RUNNING,
        BAD_KEY,
        NO_QUOTA,
        CONTEXT_FULL,
        /** The request itself was found wrong. */
        INVALID,
        /** The model wrote something unusable, and would again unless it is told. */
        GARBLED,
        /** The provider's policy forbids this conversation; another's may not. */
        DECLINED,
        /** A proxy or a certificate is in the way. The message says what to set. */
        BLOCKED,
        /** This model is not to be had; another may be. */
        UNAVAILABLE
    }

    private static final Set<String> KEY_CODES = Set.of("authentication_error", "invalid_api_key", "API_KEY_INVALID");
    // Each maker has a code for each kind of budget, and adds more. Most come with a 429, but no wait helps.
    private static final Pattern QUOTA_CODE = Pattern.compile(
            "insufficient_quota|billing_.*|credit_balance_exhausted|.*(spend|usage)_limit_(reached|exceeded)|openrouter_key_limit");
    private static final Pattern POLICY_CODE = Pattern.compile("content_filter|refusal|.*_policy(_violation)?");
    private static final Pattern INVALID_CODE = Pattern.compile("invalid_.*|.*image.*");
    private static final Set<String> CONTEXT_CODES =
            Set.of("context_length_exceeded", "request_too_large", "exceed_context_size_error");
    // Anthropic, Gemini, vLLM and Ollama give these no code of their own, so only their error's message tells them
    // apart.
    private static final Pattern CONTEXT_MESSAGE = Pattern.compile(
            "(?i)prompt ([ia]s )?too long|input token count.{0,40} exceeds|context (length|window|size|limit)");
    private static final Pattern QUOTA_MESSAGE =
            Pattern.compile("(?i)credit balance is too low|API usage limits|spend limit|(key|budget) limit exceeded");

    // For a model that cannot see, OpenRouter answers 404, and Ollama and llama.cpp 500.
    private static final Pattern IMAGE_MESSAGE = Pattern.compile("(?i)image input|multi-?modal");
    // llama.cpp and Ollama answer 500 when they cannot parse what their model wrote.
    private static final Pattern GARBLED_MESSAGE =
            Pattern.compile("(?i)^(failed to parse (input at pos|tool call)|error parsing tool call)");

    private final Kind kind;
    private final transient Optional<Duration> retryAfter;

    private Fault(Kind kind, String message, Optional<Duration> retryAfter) {
        super(message);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public static Fault passing(String message) {
        return new Fault(Kind.PASSING, message, Optional.empty());
    }

    public static Fault of(Outbound.Obstacle obstacle) {
        return new Fault(obstacle.lasting() ? Kind.BLOCKED : Kind.PASSING, obstacle.inWords(), Optional.empty());
    }

    public static Fault notRunning() {
        return new Fault(Kind.NOT_RUNNING, "a refused connection", Optional.empty());
    }

    public static Fault garbled(String how) {
        return new Fault(Kind.GARBLED, how, Optional.empty());
    }

    public static Fault unavailable(String message) {
        return new Fault(Kind.UNAVAILABLE, message, Optional.empty());
    }

    /** Reads the error of a Copilot session, which has a status only if it comes from the model's server. */
    public static Fault ofCopilot(JsonNode error) {
        String message = error.path("message").asText();
        // A session that lacks a login reports it as a failed query.
        String type = message.contains("No GitHub OAuth token")
                ? "authentication"
                : error.path("errorType").asText();
        Kind kind = switch (type) {
            case "authentication" -> Kind.BAD_KEY;
            case "authorization" -> Kind.UNAVAILABLE;
            case "quota" -> Kind.NO_QUOTA;
            case "rate_limit" -> error.path("errorCode").asText().contains("weekly") ? Kind.NO_QUOTA : Kind.PASSING;
            case "context_limit" -> Kind.CONTEXT_FULL;
            default ->
                CONTEXT_MESSAGE.matcher(message).find()
                        ? Kind.CONTEXT_FULL
                        : kind(error.path("statusCode").asInt(), error, message);
        };
        return new Fault(
                kind,
                error.has("errorType") ? "an error (" + message + ")" : message,
                rateLimit(error.path("statusCode").asInt(), error));
    }

    /** The error that an event of a stream reports, if it is one. */
    public static Optional<Fault> inStream(JsonNode event) {
        JsonNode holder = event.has("response") ? event.path("response") : event;
        return holder.hasNonNull("error") || event.path("type").asText().equals("error")
                ? Optional.of(of(holder.at("/error/code").asInt(), holder, Optional.empty()))
                : Optional.empty();
    }

    /**
     * Reads a provider's error.
     *
     * @param status 0 where there is none, as in the middle of a stream
     */
    public static Fault of(int status, JsonNode body, Optional<Duration> retryAfter) {
        JsonNode first = body.isArray() ? body.path(0) : body;
        JsonNode error = first.hasNonNull("error") ? first.path("error") : first;
        String message =
                error.isTextual() ? error.asText() : error.path("message").asText();
        // First, because the rest of such a message is the model's own words.
        if (GARBLED_MESSAGE.matcher(message).find()) {
            return garbled("a malformed call");
        }
        Optional<Duration> delay = error.findValuesAsText("retryDelay").stream()
                .flatMap(text -> seconds(text.replaceFirst("s$", "")).stream())
                .findFirst();
        String head = status == 0 ? "an error in the stream" : "HTTP " + status;
        return new Fault(
                kind(status, error, message),
                message.isBlank() ? head : head + " (" + message + ")",
                retryAfter.or(() -> delay).or(() -> rateLimit(status, error)));
    }

    /** A wait as providers write one. */
    public static Optional<Duration> seconds(@Nullable String number) {
        return Optional.ofNullable(number)
                .filter(text -> text.matches("\\d{1,9}(\\.\\d{1,9})?"))
                .map(text -> Duration.parse("PT" + text + "S"));
    }

    /** A rate limit asks for a wait even where it names no time. */
    private static Optional<Duration> rateLimit(int status, JsonNode error) {
        boolean named = Stream.of("type", "code", "errorType")
                .anyMatch(field -> error.path(field).asText().startsWith("rate_limit"));
        return status == 429 || named ? Optional.of(Duration.ZERO) : Optional.empty();
    }

    private static Kind kind(int status, JsonNode error, String message) {
        var codes = new HashSet<String>();
        Stream.of("type", "code", "reason", "error_code", "error_type", "limit_source")
                .forEach(name -> codes.addAll(error.findValuesAsText(name)));
        // OpenRouter's 402 for credit that other requests have only set aside.
        if (codes.contains("in_flight_budget_exhausted")) {
            return Kind.PASSING;
        }
        boolean spentForToday = error.findValuesAsText("quotaId").stream().anyMatch(id -> id.contains("PerDay"));
        boolean invalid = status == 400 || status == 422 || (status == 0 && any(codes, INVALID_CODE));
        if (status == 402
                || spentForToday
                || any(codes, QUOTA_CODE)
                || ((invalid || status == 403 || status == 429)
                        && QUOTA_MESSAGE.matcher(message).find())) {
            return Kind.NO_QUOTA;
        }
        // An image that is forbidden can be left out.
        if ((any(codes, POLICY_CODE) && !codes.contains("image_content_policy_violation"))
                || error.at("/metadata").has("flagged_input")) {
            return Kind.DECLINED;
        }
        if (status == 401 || any(codes, KEY_CODES) || (status == 403 && !codes.contains("model_not_found"))) {
            return Kind.BAD_KEY;
        }
        if (status == 413
                || any(codes, CONTEXT_CODES)
                || (invalid && CONTEXT_MESSAGE.matcher(message).find())) {
            return Kind.CONTEXT_FULL;
        }
        if (invalid || IMAGE_MESSAGE.matcher(message).find()) {
            return Kind.INVALID;
        }
        return status >= 500 || Set.of(0, 408, 409, 429).contains(status) ? Kind.PASSING : Kind.UNAVAILABLE;
    }

    private static boolean any(Set<String> codes, Set<String> known) {
        return !Collections.disjoint(codes, known);
    }

    private static boolean any(Set<String> codes, Pattern known) {
        return codes.stream().anyMatch(known.asMatchPredicate());
    }

    /** The same fault, where the provider says that another try will not help. */
    public Fault lasting() {
        return kind == Kind.PASSING ? unavailable(String.valueOf(getMessage())) : this;
    }

    /** Whether it says nothing of how another conversation would fare. */
    public boolean ofThisRequest() {
        return kind == Kind.INVALID || kind == Kind.DECLINED;
    }

    /** Whether it was the cache marker that was found wrong. */
    public boolean refusesBreakpoints() {
        return kind == Kind.INVALID && String.valueOf(getMessage()).contains("breakpoint");
    }

    public Kind kind() {
        return kind;
    }

    /** Too many bytes for a proxy, rather than too many tokens for the model. */
    public boolean tooLarge() {
        return String.valueOf(getMessage()).startsWith("HTTP 413");
    }

    /** Present when the provider asked for a wait; zero when it left the length open. */
    public Optional<Duration> retryAfter() {
        return retryAfter;
    }

    /** One line for a person. Some providers quote the key that they refuse. */
    public String describe(Secrets secrets) {
        return Text.line(secrets.mask(String.valueOf(getMessage())).replaceAll("\\p{Cc}", " "), 300);
    }
}
