package atlas.platform;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The latest answers to a slow question. A key must hold all that its answer depends on, so none goes stale. */
public final class Memo<K, V> {
    private final int size;
    private final Map<K, V> answers = new LinkedHashMap<>();

    public Memo(int size) {
        this.size = size;
    }

    public synchronized V get(K key, Supplier<V> question) {
        V answer = answers.remove(key);
        if (answers.size() == size) {
            answers.remove(answers.keySet().iterator().next());
        }
        if (answer == null) {
            answer = question.get();
        }
        answers.put(key, answer);
        return answer;
    }
}
