package atlas.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstBuildTest {
    @Test
    void mavenIsToldOfTheProxyAndItsExceptions(@TempDir Path folder) throws IOException, GeneralSecurityException {
        FirstBuild.write(
                folder,
                new Environment(Map.of("HTTPS_PROXY", "me:a%26b@proxy.test:3128", "no_proxy", ".company.test")));

        assertThat(folder.resolve("settings.xml"))
                .content()
                .contains("<protocol>https</protocol><host>proxy.test</host><port>3128</port>")
                .contains("<password>a&amp;b</password>", "|company.test|*.company.test<");
    }

    @Test
    void itCompilesWithNoLibraryAsTheLauncherNeeds(@TempDir Path folder) throws IOException {
        Path copy = Files.createDirectories(folder.resolve("atlas/platform"));
        for (Path file : Disk.list(Path.of("../platform/src/main/java/atlas/platform"))) {
            Files.copy(file, copy.resolve(file.getFileName()));
        }
        Files.delete(copy.resolve("package-info.java"));

        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-implicit:none",
                                "-encoding",
                                "UTF-8",
                                "-cp",
                                folder.toString(),
                                copy + "/FirstBuild.java"))
                .isZero();
    }
}
