package atlas.pulls;

import atlas.engine.site.Changes;
import atlas.engine.site.CommittedPlan;
import atlas.git.Branches;
import atlas.git.Head;
import atlas.git.Repositories;
import atlas.git.Repository;
import atlas.git.Upstream;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Runs;
import atlas.openspec.OpenSpec;
import atlas.openspec.TaskKey;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Works out what handing a change over would take. It writes to no shared system. */
public final class Publisher {
    private final Workspace workspace;
    private final Repositories repositories;
    private final OpenSpec openSpec;
    private final Runs runs;
    private final UnaryOperator<Upstream> signIn;
    private final Consumer<String> notices;

    /** {@code signIn} is for where git has no credentials of the user's. */
    public Publisher(Workspace workspace, UnaryOperator<Upstream> signIn, Consumer<String> notices) {
        this.workspace = workspace;
        this.repositories = workspace.repositories();
        this.openSpec = workspace.openSpec(notices);
        this.runs = new Runs(workspace.runsFolder(), () -> {});
        this.signIn = signIn;
        this.notices = notices;
    }

    /** The change whose branch is checked out, else the one that was last worked on, else the only one. */
    public String usualChange() {
        List<String> current = repositories.own().values().stream()
                .flatMap(repository -> Branches.changeOf(repository.head().branch()).stream())
                .distinct()
                .toList();
        if (current.size() == 1) {
            return current.get(0);
        }
        return runs.latestChange().orElseGet(() -> {
            List<String> known = known(openSpec.changes());
            if (known.size() != 1) {
                throw Problem.usage(
                        "Which change do you mean?",
                        known.isEmpty()
                                ? "None is open, and none has a branch."
                                : "It could be " + String.join(" or ", known) + ".",
                        "atlas pr " + known.stream().findFirst().orElse("<change>"));
            }
            return known.get(0);
        });
    }

    public Publication prepare(String change, Optional<String> base, boolean comment) {
        if (!OpenSpec.isValidName(change)) {
            throw unknown(change);
        }
        List<Run> ofChange = runs.of(change).stream().map(Journal::run).toList();
        List<Leg.Local> locals = locals(change, ofChange);
        Account local = account(change, locals.stream(), ofChange);
        var legs = new LinkedHashMap<Leg.Local, Leg>();
        var leftOut = new ArrayList<String>();
        for (Leg.Local each : locals) {
            Optional<Route> route = Upstream.of(each.repository(), each.branch())
                    .flatMap(own -> Route.of(own, each.branch(), base, workspace.environment()))
                    .map(found -> found.signedIn(signIn));
            if (route.isEmpty()) {
                leftOut.add("%s is left out: it has no remote on GitHub or Azure DevOps.".formatted(each.title()));
                continue;
            }
            Forge forge = Forge.of(
                    route.get().from().hosted(), route.get().into().hosted(), workspace.environment(), notices);
            legs.put(each, Leg.survey(each, route.get(), forge, change));
        }
        if (legs.isEmpty()) {
            throw Problem.usage(
                    "There is nowhere to open a pull request for %s.".formatted(change),
                    leftOut.isEmpty() ? "It has no commits in any repository." : String.join("\n", leftOut),
                    "git remote add origin <url>; for a host of your own, set GH_HOST or AZURE_DEVOPS_ORG_URL");
        }
        // A teammate may have gone further, and a description is of the pull request, not of this clone.
        Account account = legs.entrySet().stream()
                        .allMatch(
                                leg -> leg.getKey().tip().equals(leg.getValue().tip()))
                ? local
                : account(
                        change,
                        locals.stream()
                                .map(each -> legs.containsKey(each)
                                        ? each.at(each.branch(), legs.get(each).tip())
                                        : each),
                        ofChange);
        if (comment && account.ticket().isEmpty()) {
            leftOut.add("There is no ticket to comment on: %s did not come from a tracker.".formatted(change));
        }
        return new Publication(
                account,
                List.copyOf(legs.values()),
                leftOut,
                account.ticket().filter(source -> comment),
                workspace.environment());
    }

    /** As the branch has the plan; as the disk has it where it is not committed. */
    private Account account(String change, Stream<Leg.Local> locals, List<Run> ofChange) {
        Path changes = openSpec.changesFolder();
        Optional<Path> onDisk = new Changes(openSpec).folder(change);
        boolean open = onDisk.equals(Optional.of(changes.resolve(change)));
        // Only of an open change can OpenSpec say which files hold its tasks.
        List<Path> taskFiles = open
                ? openSpec.apply(change).taskFiles().stream()
                        .map(onDisk.get()::relativize)
                        .toList()
                : List.of(Path.of("tasks.md"));
        Secrets secrets = workspace.secrets();
        Set<TaskKey> manual = new HashSet<>();
        ofChange.forEach(run -> manual.addAll(run.forAPerson()));
        BiFunction<Path, Boolean, Account> read = (folder, archived) ->
                new Account(change, folder, archived, taskFiles, task -> manual.contains(task.key()), secrets);
        return locals.filter(each -> workspace.holding(changes).equals(Optional.of(each.repository())))
                .flatMap(each -> CommittedPlan.in(each.repository(), each.tip(), changes, change).stream())
                .findFirst()
                .map(plan -> plan.read(name -> !name.startsWith("ticket/"), copy -> read.apply(copy, plan.archived())))
                .or(() -> onDisk.map(folder -> read.apply(folder, !open)))
                .orElseThrow(() -> unknown(change));
    }

    /**
     * The change's own branch wherever it has one. With none, the current branch of the plan's repository and of those
     * that its tasks were committed in. Inner ones come first, as an outer one's commits may point to theirs.
     */
    private List<Leg.Local> locals(String change, List<Run> ofChange) {
        var named = new ArrayList<Leg.Local>();
        var current = new ArrayList<Leg.Local>();
        Set<String> worked = new HashSet<>();
        ofChange.forEach(
                run -> run.landed().forEach(task -> worked.addAll(task.work().repositories())));
        repositories.nameOf(openSpec.changesFolder()).map(repositories::holding).ifPresent(worked::add);
        var names = new ArrayList<>(repositories.own().entrySet());
        Collections.reverse(names);
        for (Map.Entry<String, Repository> each : names) {
            String name = each.getKey();
            Repository repository = each.getValue();
            Head head = repository.head();
            var local = new Leg.Local(
                    repositories.title(name), repository, repositories.git(name), head.branch(), head.commit());
            new Branches(repository).tip(change).ifPresent(tip -> named.add(local.at(Branches.of(change), tip)));
            if (!head.commit().isEmpty() && (worked.contains(name) || names.size() == 1)) {
                current.add(local);
            }
        }
        return named.isEmpty() ? current : named;
    }

    /** These, and the changes that have a branch. */
    private List<String> known(List<String> onDisk) {
        return Stream.concat(
                        onDisk.stream(),
                        repositories.own().values().stream()
                                .flatMap(repository -> new Branches(repository).changes().stream()))
                .distinct()
                .toList();
    }

    private Problem unknown(String change) {
        Optional<String> nearest = Text.nearest(change, known(new Changes(openSpec).names()));
        return Problem.usage(
                "There is no change named %s.".formatted(change),
                nearest.map("The nearest is %s."::formatted).orElse("This workspace has none."),
                nearest.map("atlas pr "::concat).orElse("git fetch, if it is a teammate's"));
    }
}
