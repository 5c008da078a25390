package atlas.platform;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out when it is first wanted. Work that fails is tried again. */
public final class Once<T> implements Supplier<T> {
    private final Supplier<T> work;
    private @Nullable T value;

    public Once(Supplier<T> work) {
        this.work = work;
    }

    @Override
    public synchronized T get() {
        if (value == null) {
            value = work.get();
        }
        return value;
    }
}
