package atlas.agents.providers;

import atlas.agents.models.Fault;
import atlas.agents.models.Image;
import atlas.agents.models.ModelReply;
import atlas.agents.models.Outgoing;
import atlas.agents.models.StopReasons;
import atlas.agents.models.ToolCall;
import atlas.platform.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventContext;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One try at one request, on the calling thread. It stands in for LangChain4j's HTTP client, which loses
 * Retry-After, hangs on a stall and takes some unfinished streams for whole ones.
 */
final class Exchange {
    private final Wire wire;
    private final boolean ownServer;
    private final Outgoing outgoing;
    private final Http http;
    private final List<Image> images;
    private final Rut rut = new Rut();
    private final StringBuilder said = new StringBuilder();
    private @Nullable AiMessage message;
    private @Nullable String stop;
    private @Nullable Fault fault;
    private @Nullable Throwable unreadable;

    Exchange(Provider provider, Outgoing outgoing, Http http) {
        this.wire = provider.wire();
        this.ownServer = provider instanceof OwnServer;
        this.outgoing = outgoing;
        this.http = http;
        this.images = outgoing.prompt().loaded();
    }

    ModelReply run() {
        wire.client(outgoing, http.endpoint(), new Transport())
                .chat(Messages.of(outgoing.prompt(), images, outgoing.model()), new StreamingChatResponseHandler() {
                    @Override
                    public void onPartialResponse(String piece) {
                        said.append(piece);
                    }

                    @Override
                    public void onCompleteResponse(ChatResponse response) {
                        message = response.aiMessage();
                    }

                    @Override
                    public void onError(Throwable error) {
                        unreadable = error;
                    }
                });
        if (fault != null && fault.kind() == Fault.Kind.GARBLED) {
            return cutOff(said.toString(), String.valueOf(fault.getMessage()));
        }
        if (fault != null) {
            throw fault;
        }
        String text = message == null ? "" : Objects.requireNonNullElse(message.text(), "");
        if (stop != null && StopReasons.broken(stop)) {
            throw Fault.passing("an error in the stream");
        }
        if (stop != null && !StopReasons.natural(stop)) {
            return cutOff(text, stop);
        }
        if (unreadable != null) {
            throw Fault.passing("an unreadable reply (" + unreadable.getMessage() + ")");
        }
        if (stop == null || message == null) {
            throw Fault.passing("a stream that ended early");
        }
        List<ToolCall> calls =
                message.toolExecutionRequests().stream().map(Exchange::call).toList();
        if (calls.isEmpty() && ownServer) {
            calls = WrittenCalls.in(text);
            text = calls.isEmpty() ? text : "";
        }
        // Providers refuse reasoning that leads to nothing.
        JsonNode reasoning = calls.isEmpty() && text.isBlank() ? NullNode.instance : wire.reasoning();
        return new ModelReply(outgoing.model().name(), text, calls, "", reasoning, wire.usage());
    }

    /** Even the calls that look whole stay unmade: they may count on those that never came. */
    private ModelReply cutOff(String text, String reason) {
        return new ModelReply(outgoing.model().name(), text, List.of(), reason, NullNode.instance, wire.usage());
    }

    private static ToolCall call(ToolExecutionRequest request) {
        String arguments = Objects.requireNonNullElse(request.arguments(), "");
        return new ToolCall(
                Objects.requireNonNullElse(request.id(), ""),
                Objects.requireNonNullElse(request.name(), ""),
                arguments.isBlank() ? Json.object() : Http.parse(arguments));
    }

    /** Shows each event to the wire before LangChain4j has it. */
    private final class Tap implements ServerSentEventListener {
        private final ServerSentEventListener library;

        Tap(ServerSentEventListener library) {
            this.library = library;
        }

        @Override
        public void onEvent(ServerSentEvent event, ServerSentEventContext context) {
            JsonNode json = Http.parse(event.data());
            Fault.inStream(json)
                    .or(() -> ownServer ? rut.reachedWith(json) : Optional.empty())
                    .ifPresentOrElse(
                            error -> {
                                fault = error;
                                context.parsingHandle().cancel();
                            },
                            () -> pass(event, json, context));
        }

        private void pass(ServerSentEvent event, JsonNode json, ServerSentEventContext context) {
            try {
                wire.observe(json).ifPresent(reason -> stop = reason);
                library.onEvent(event, context);
            } catch (RuntimeException e) {
                // The parser would swallow it, and the reply would lack a piece.
                unreadable = e;
            }
        }

        @Override
        public void onError(Throwable error) {
            // A connection that breaks after the whole reply has come costs nothing.
            if (fault == null && message == null) {
                fault = http.fault(error);
            }
        }
    }

    private final class Transport implements HttpClient, HttpClientBuilder {
        @Override
        public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
            var body = (ObjectNode) Json.read(request.body());
            wire.amend(body, outgoing);
            try {
                http.post(
                        request.url(),
                        request.headers(),
                        body,
                        images,
                        stream -> parser.parse(stream, new Tap(listener)));
                listener.onClose();
            } catch (Fault failed) {
                fault = failed;
            }
        }

        @Override
        public SuccessfulHttpResponse execute(HttpRequest request) {
            throw new UnsupportedOperationException("Every request is streamed.");
        }

        @Override
        public Duration connectTimeout() {
            return http.stall();
        }

        @Override
        public HttpClientBuilder connectTimeout(Duration ignored) {
            return this;
        }

        @Override
        public Duration readTimeout() {
            return http.stall();
        }

        @Override
        public HttpClientBuilder readTimeout(Duration ignored) {
            return this;
        }

        @Override
        public HttpClient build() {
            return this;
        }
    }
}
