package atlas.engine.site;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;

/** Does something at each interval, for as long as slow work goes on. */
public record Pulse(Duration interval, Runnable beat) {
    public <T> T during(Supplier<T> work) {
        var timer = new Timer(true);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        beat.run();
                    }
                },
                interval.toMillis(),
                interval.toMillis());
        try {
            return work.get();
        } finally {
            timer.cancel();
        }
    }
}
