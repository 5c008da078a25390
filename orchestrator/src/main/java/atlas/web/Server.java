package atlas.web;

import atlas.agents.Agent;
import atlas.board.Board;
import atlas.platform.Environment;
import atlas.platform.Overlap;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.project.Workspace;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves one workspace on 127.0.0.1, for as long as it is open. */
public final class Server implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    /** Each open stream keeps one. */
    private static final int MOST_THREADS = 100;

    private final String token = newToken();
    private final org.eclipse.jetty.server.Server jetty;
    private final ServerConnector connector;
    private final Desk desk;
    private final Browser browser;

    /** {@code models} are for the runs that it starts; {@code port} is 0 for any. */
    public Server(
            Function<Environment, Workspace> find,
            Environment environment,
            Map<Agent, String> models,
            Runnable checkpoint,
            int port) {
        // As one of Atlas's keys, the token is masked if someone pastes it, and no child process gets it.
        Supplier<Workspace> workspaces = () -> find.apply(environment.with(Secrets.GUARDED + "UI_TOKEN", token));
        Workspace workspace = workspaces.get();
        var board = new Board(workspace);
        // The journals are read while the browser starts.
        var unused = Overlap.start(board::overview);
        var replies = new Replies(new Lookout(workspace));
        desk = new Desk(workspaces, checkpoint);
        browser = new Browser(workspace);

        var threads = new QueuedThreadPool(MOST_THREADS, 2);
        threads.setDaemon(true);
        jetty = new org.eclipse.jetty.server.Server(threads);
        var http = new HttpConfiguration();
        http.setSendServerVersion(false);
        connector = new ServerConnector(jetty, 0, 1, new HttpConnectionFactory(http));
        connector.setHost(HOST);
        connector.setPort(port);
        jetty.addConnector(connector);
        var routes = new Routes(replies);
        ChangeRoutes.addTo(routes, board);
        RunRoutes.addTo(routes, board, desk, models);
        LogbookRoutes.addTo(routes, workspace, board);
        SetupRoutes.addTo(routes, workspaces, models);
        routes.stream("/api/events", call -> new Events(board, call));
        jetty.setHandler(new Guard(token, replies, browser::arrived, new Handler.Sequence(new Assets(), routes)));
        jetty.setErrorHandler(replies::malformed);
        listen(port);
    }

    public String address() {
        return "http://%s:%d/?token=%s".formatted(HOST, connector.getLocalPort(), token);
    }

    public void openInBrowser() {
        browser.open(address());
    }

    /** Until the thread is interrupted. */
    public void join() {
        try {
            jetty.join();
        } catch (InterruptedException ended) {
            // The caller closes the server, which an interrupted thread could not wait for.
        }
    }

    @Override
    public void close() {
        desk.interrupt();
        browser.arrived();
        LifeCycle.stop(jetty);
    }

    private void listen(int port) {
        try {
            connector.open();
        } catch (IOException taken) {
            throw Problem.failed(
                    "Atlas cannot listen on port %d.".formatted(port),
                    Objects.requireNonNullElse(taken.getCause(), taken).getMessage() + ".",
                    "atlas ui, which takes any free port");
        }
        LifeCycle.start(jetty);
    }

    private static String newToken() {
        byte[] bytes = new byte[24];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
