package atlas;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("atlas");

    @Test
    void theBridgeKnowsNoModelsOrGitAndTheAgentsNoOpenSpecOrWorkflow() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("platform")
                .definedBy("atlas.platform..")
                .layer("bridge")
                .definedBy("atlas.openspec..")
                .layer("agents")
                .definedBy("atlas.agents..")
                .layer("engine")
                .definedBy(
                        "atlas.workflow..",
                        "atlas.engine..",
                        "atlas.front..",
                        "atlas.board..",
                        "atlas.journal..",
                        "atlas.git..",
                        "atlas.checks..",
                        "atlas.briefs..",
                        "atlas.memory..",
                        "atlas.logbook..",
                        "atlas.trackers..",
                        "atlas.dossier..",
                        "atlas.decisions..",
                        "atlas.pulls..",
                        "atlas.project..")
                .layer("fronts")
                .definedBy(
                        "atlas.cli..",
                        "atlas.terminal..",
                        "atlas.githubactions..",
                        "atlas.setup..",
                        "atlas.install..",
                        "atlas.hosts..",
                        "atlas.mcp..",
                        "atlas.web..",
                        "atlas.handover..")
                .whereLayer("platform")
                .mayNotAccessAnyLayer()
                .whereLayer("bridge")
                .mayOnlyAccessLayers("platform")
                .whereLayer("agents")
                .mayOnlyAccessLayers("platform")
                .whereLayer("fronts")
                .mayNotBeAccessedByAnyLayer()
                .check(SOURCE);
    }

    @Test
    void theWorkflowKnowsNothingOfWhoCarriesItOut() {
        noClasses()
                .that()
                .resideInAPackage("atlas.workflow")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("atlas.engine..", "atlas.front", "atlas.agents.loop")
                .check(SOURCE);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("atlas.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void eachLibraryStaysBehindItsPackage() {
        only("atlas.agents.providers", "dev.langchain4j..");
        only("atlas.agents.routing", "io.github.resilience4j..");
        only("atlas.git..", "org.eclipse.jgit..");
        only("atlas.cli..", "picocli..");
        only("atlas.web..", "org.eclipse.jetty..");
        only("atlas.trackers..", "com.vladsch.flexmark..");
        only("atlas.dossier..", "org.apache.pdfbox..");
        noClasses()
                .that()
                .resideOutsideOfPackages("atlas.mcp..", "atlas.agents.servers..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.modelcontextprotocol..")
                .check(SOURCE);
    }

    @Test
    void everyChildProcessStartsWhereKeysAreRemoved() {
        noClasses()
                .that()
                .resideOutsideOfPackage("atlas.platform")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(ProcessBuilder.class)
                .check(SOURCE);
    }

    @Test
    void theEngineIsHandedItsStreamsAndVariables() {
        noClasses()
                .that()
                .resideOutsideOfPackages("atlas.cli", "atlas.platform")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "getenv")
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .check(SOURCE);
    }

    private static void only(String owner, String library) {
        noClasses()
                .that()
                .resideOutsideOfPackage(owner)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(SOURCE);
    }
}
