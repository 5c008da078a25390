package atlas.web;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.pathmap.UriTemplatePathSpec;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** The API. What a route returns goes out as JSON, and what it throws as a {@link Refusal}. */
final class Routes extends Handler.Abstract {
    private interface Work {
        void answer(Call call, Response response, Callback callback);
    }

    private record Route(String method, UriTemplatePathSpec path, Work work) {}

    private final Replies replies;
    private final List<Route> routes = new ArrayList<>();

    Routes(Replies replies) {
        this.replies = replies;
    }

    void get(String path, Function<Call, Object> work) {
        json("GET", path, work);
    }

    void post(String path, Function<Call, Object> work) {
        json("POST", path, work);
    }

    void stream(String path, Function<Call, Events> open) {
        routes.add(new Route(
                "GET",
                new UriTemplatePathSpec(path),
                (call, response, callback) -> open.apply(call).sendTo(response, callback, replies)));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        String path = Request.getPathInContext(request);
        List<Route> here =
                routes.stream().filter(route -> route.path.matches(path)).toList();
        if (here.isEmpty()) {
            throw Refusal.notFound("There is nothing at this address.", "No route or file has it.", "see docs/api.md");
        }
        Route route = here.stream()
                .filter(each -> each.method.equals(request.getMethod()))
                .findFirst()
                .orElseThrow(() -> {
                    String allowed =
                            String.join(", ", here.stream().map(Route::method).toList());
                    response.getHeaders().put(HttpHeader.ALLOW, allowed);
                    return Refusal.malformed(405, "This address takes %s.".formatted(allowed));
                });
        replies.lookout.read();
        route.work.answer(new Call(request, route.path.getPathParams(path)), response, callback);
        return true;
    }

    private void json(String method, String path, Function<Call, Object> work) {
        routes.add(new Route(
                method,
                new UriTemplatePathSpec(path),
                (call, response, callback) -> replies.send(200, work.apply(call), response, callback)));
    }
}
