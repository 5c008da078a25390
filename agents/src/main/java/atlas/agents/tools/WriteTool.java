package atlas.agents.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Secrets;
import java.nio.file.Path;

/** Makes or replaces a whole file. One that is replaced keeps its BOM, line ends, encoding and mode. */
record WriteTool(Changes changes) implements Tool {
    @Override
    public Spec spec() {
        return Specs.of("write", "Create a file, or replace one you have read.", "path", "content");
    }

    @Override
    public String call(Call call) {
        Desk desk = changes.desk();
        Path file = changes.writable(call);
        String content = call.text("content");
        changes.write(call, file, before -> {
            if (before.length == 0) {
                return content.getBytes(UTF_8);
            }
            FileText text = desk.text(file, before);
            if (content.contains(Secrets.MASK) && desk.boundary().secrets().appearIn(text.text())) {
                throw new Refusal("That would replace a secret with its mask. Use edit.");
            }
            if (ReadTool.hasShortenedLine(content) && !ReadTool.hasShortenedLine(text.text())) {
                throw new Refusal("That would replace a long line with the start that you were shown. Use edit.");
            }
            return text.replace(0, text.text().length(), FileText.plain(content));
        });
        return "Wrote " + desk.name(file) + ".";
    }
}
