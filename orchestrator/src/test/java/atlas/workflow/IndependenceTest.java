package atlas.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Disk;
import atlas.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndependenceTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | Add `refund(order)` to `src/billing.py`     | Add `ship(order)` to `src/delivery.py`
            true  | Paginate `api/users.go`, e.g. by cursor     | Fix the footer in `web/Footer.tsx`, e.g. its links
            false | Add refunds to `src/billing.py`             | Round totals in `billing.py`
            false | Add the data model                          | Add `ship(order)` to `src/delivery.py`
            false | Add refunds to `src/billing.py`             | Check that everything works
            false | Add `refund(order)` to `src/billing.py`     | Call `refund` from `src/api.py`
            false | Create `src/OrderLine.java`                 | Sum the order_lines in `src/Invoice.java`
            false | Add RetryPolicy to `src/net.ts`             | Give `src/upload.ts` a RetryPolicy
            false | Create `src/cache.ts`                       | Use the cache in `src/upload.ts`
            false | Add zod to `package.json`                   | Validate input in `src/upload.ts`
            false | Add a column in `db/migrations/7_email.rb`  | Show it in `app/profile.rb`
            false | Add refunds to `src/billing.py`             | Cover the edge cases in `tests/test_edges.py`
            false | Add refunds to `src/billing.py`             | Describe the feature in `README.md`
            """)
    void withoutTriageOnlyTasksOnFilesAndNamesOfTheirOwnAreIndependent(
            boolean independent, String first, String second) {
        List<Task> tasks = tasks(first, second);

        assertThat(new Independence(List.of()).holds(tasks.get(0), tasks.get(1)))
                .isEqualTo(independent);
    }

    @Test
    void triageFreesTasksOfDifferentGroupsUnlessTheyShareAFile() {
        List<Task> tasks =
                tasks("Restyle `a.css`", "Speed up search", "Tidy `a.css`", "Index the titles", "Try it all");
        var independence = new Independence(List.of(
                List.of(tasks.get(0).key()),
                List.of(tasks.get(1).key(), tasks.get(2).key(), tasks.get(3).key())));

        assertThat(independence.holds(tasks.get(0), tasks.get(1))).isTrue();
        assertThat(independence.holds(tasks.get(0), tasks.get(2)))
                .as("one file")
                .isFalse();
        assertThat(independence.holds(tasks.get(1), tasks.get(3)))
                .as("one group")
                .isFalse();
        assertThat(independence.holds(tasks.get(0), tasks.get(4)))
                .as("no group")
                .isFalse();
    }

    private List<Task> tasks(String... texts) {
        Path file = folder.resolve("tasks.md");
        Disk.write(file, Project.taskFile(texts));
        return TaskList.read(List.of(file)).all();
    }
}
