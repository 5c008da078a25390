package atlas.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A tab of real Chromium, used as a person does: by the words on the screen. Each step waits for what it names. */
public final class Tab implements AutoCloseable {
    /** Looks again only when the page has changed. Focus and layout can change unobserved, so it gives up soon. */
    private static final String WAIT = """
            const done = arguments[1];
            const look = (wanted) => { %s };
            const end = (found) => { observer.disconnect(); clearTimeout(timer); done(found); };
            const again = () => { const found = look(arguments[0]) ?? null; if (found !== null) end(found); };
            const observer = new MutationObserver(again);
            const timer = setTimeout(end, 1000, null);
            observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
            again();
            """;

    private static final String CONTROL = """
            const name = (each) => (each.ariaLabel ?? each.innerText).trim().replace(/\\s+/g, " ");
            const usable = [...document.querySelectorAll("main :is(a, button, summary, label, input, textarea), nav a")]
              .filter((each) => each.checkVisibility() && each.ariaDisabled !== "true");
            const found = usable.find((each) => name(each) === wanted)
              ?? usable.find((each) => name(each).startsWith(wanted));
            found?.scrollIntoView({ block: "center" });
            return found;
            """;
    private static final String TEXTS =
            "const all = document.body.innerText; return wanted.every((text) => all.includes(text)) || null;";
    private static final String REQUESTS =
            "return performance.getEntriesByType('resource').map((request) => request.name)";
    /** Contrast is most of axe's work, so text is judged once for each size, colour and ground that it comes in. */
    private static final String AUDIT = """
            const judged = new Set(arguments[0]);
            const ground = (each) => {
              if (!each) return "";
              const { backgroundColor, opacity } = getComputedStyle(each);
              const clear = backgroundColor === "rgba(0, 0, 0, 0)" && opacity === "1";
              return (clear ? "" : backgroundColor + opacity) + (each.ariaDisabled ?? "") + ground(each.parentElement);
            };
            const look = (each) => {
              const { color, fontSize, fontWeight } = getComputedStyle(each);
              return color + fontSize + fontWeight + ground(each);
            };
            const hasText = (each) => each.matches("input, textarea, select")
              || [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /\\w/.test(node.data));
            const serious = async (context, rules) =>
              (await axe.run(context, { resultTypes: ["violations"], preload: false, ...rules })).violations
                .filter(({ impact }) => impact === "serious" || impact === "critical")
                .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
            return (async () => {
              // The slow rule "region" finds nothing serious.
              const off = { enabled: false };
              const faults = await serious(document, { rules: { "color-contrast": off, region: off } });
              const texts = [...(document.querySelector("dialog[open]") ?? document.body).querySelectorAll("*")]
                .filter((each) => hasText(each) && each.checkVisibility() && !each.closest(".unseen"));
              for (const theme of ["dark", "light"]) {
                document.documentElement.dataset.theme = theme;
                const fresh = texts.filter((each) => !judged.has(look(each)));
                for (const each of fresh) judged.add(look(each));
                if (fresh.length > 0) faults.push(...(await serious(fresh, { runOnly: ["color-contrast"] })));
              }
              return { faults, judged: [...judged] };
            })();
            """;

    private final Chromium chromium;
    private final RemoteWebDriver driver;
    private final List<String> requests = new ArrayList<>();
    private String origin = "";
    private Object judged = List.of();

    public Tab(Path home) {
        chromium = new Chromium(home);
        driver = chromium.driver;
    }

    public Tab open(String address) {
        noteRequests();
        origin = address.replaceFirst("(http://[^/]+/).*", "$1");
        driver.get(address);
        return this;
    }

    public Tab reload() {
        noteRequests();
        driver.navigate().refresh();
        return this;
    }

    /** Clicks the control of this name, or else the first whose name starts so. */
    public Tab click(String name) {
        return use(name, WebElement::click);
    }

    /** Adds the text in one go, as a paste does. */
    public Tab type(String name, String text) {
        return use(name, field -> {
            field.sendKeys(Keys.chord(Keys.CONTROL, Keys.END));
            script("document.execCommand('insertText', false, arguments[0])", text);
        });
    }

    /** Sends keys to whatever has the focus. */
    public Tab press(CharSequence... keys) {
        Stream.of(keys).forEach(key -> driver.switchTo().activeElement().sendKeys(key));
        return this;
    }

    /** Presses Tab until the control has the focus. */
    public Tab tabTo(String name) {
        Console.eventually(
                () -> Optional.of(press(Keys.TAB).focus()).filter(focus -> focus.startsWith(name)),
                () -> "The Tab key does not reach " + name);
        return this;
    }

    public String focus() {
        return driver.switchTo().activeElement().getAccessibleName();
    }

    public String valueOf(String name) {
        var value = new StringBuilder();
        use(name, field -> value.append(field.getDomProperty("value")));
        return value.toString();
    }

    public Tab shows(String... texts) {
        Console.eventually(
                () -> soon(TEXTS, List.of(texts)),
                () -> "The page lacks one of %s:\n%s\n%s".formatted(List.of(texts), text(), log()));
        return this;
    }

    /** Waits for an element that fits the CSS selector, and gives its text. */
    public String find(String selector) {
        return Console.eventually(
                () -> soon("return document.querySelector(wanted)?.textContent;", selector)
                        .map(String::valueOf),
                () -> "The page has no %s:\n%s".formatted(selector, text()));
    }

    public int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    public String text() {
        return (String) script("return document.body.innerText");
    }

    public Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    /** Once nothing is loading, axe-core finds nothing serious in either theme, and the screen fits 360 pixels. */
    public Tab isAccessible() {
        find("main:not(:has(.loading)) h1");
        if (script("return globalThis.axe?.version") == null) {
            script(Disk.io(() -> {
                try (InputStream axe = Tab.class.getResourceAsStream("/axe.min.js")) {
                    return new String(axe.readAllBytes(), UTF_8);
                }
            }));
        }
        String address = driver.getCurrentUrl();
        var audit = (Map<?, ?>) script(AUDIT, judged);
        assertThat((List<?>) audit.get("faults")).as(address).isEmpty();
        judged = audit.get("judged");
        Dimension usual = driver.manage().window().getSize();
        driver.manage().window().setSize(new Dimension(360, 800));
        assertThat(script("return [innerWidth, document.documentElement.scrollWidth > innerWidth]"))
                .as("the width, and whether %s scrolls sideways", address)
                .isEqualTo(List.of(360L, false));
        driver.manage().window().setSize(usual);
        return this;
    }

    /** Leaves the page, on which no script failed, the policy refused nothing, and every request went to Atlas. */
    public void leave() {
        String atlas = origin;
        open("about:blank");
        List<String> made = List.copyOf(requests);
        requests.clear();
        // The browser logs each refusal of the API, which the page expects and explains.
        assertThat(log())
                .filteredOn(line -> !line.matches(".*/api/\\S+ - Failed to load resource: .* status of 40[049] .*"))
                .isEmpty();
        assertThat(made).isNotEmpty().allMatch(address -> address.startsWith(atlas));
    }

    @Override
    public void close() {
        chromium.close();
    }

    private Tab use(String name, Consumer<WebElement> action) {
        Console.eventually(
                () -> {
                    try {
                        Optional<WebElement> control = soon(CONTROL, name).map(WebElement.class::cast);
                        control.ifPresent(action);
                        return control;
                    } catch (StaleElementReferenceException | ElementNotInteractableException redrawn) {
                        return Optional.empty();
                    }
                },
                () -> "The page has no usable \"%s\":\n%s\n%s".formatted(name, text(), log()));
        return this;
    }

    private Optional<Object> soon(String look, Object wanted) {
        return Optional.ofNullable(driver.executeAsyncScript(WAIT.formatted(look), wanted));
    }

    /** A document forgets its requests when it is left. */
    private void noteRequests() {
        if (origin.startsWith("http")) {
            ((List<?>) script(REQUESTS)).forEach(address -> requests.add(String.valueOf(address)));
        }
    }

    private List<String> log() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }
}
