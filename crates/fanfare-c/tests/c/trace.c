// Plays the script on standard input at 60 Hz, and prints each event.

#include <fanfare.h>
#include <stdio.h>

static double now;

static void play_until(Fanfare *fanfare, double end) {
    do {
        now = now + 1000.0 / 60 < end ? now + 1000.0 / 60 : end;
        fanfare_tick(fanfare, now);
        for (const FanfareEvent *event; (event = fanfare_poll(fanfare));) puts(event->json);
    } while (now < end);
}

int main(int argc, char **argv) {
    Fanfare *fanfare = fanfare_open(argv[argc - 1], NULL);
    if (!fanfare) return 1;
    double at;
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        if (sscanf(line, "{\"at\": %lf", &at) != 1) return 1;
        play_until(fanfare, at);
        fanfare_input(fanfare, now, line);
    }
    play_until(fanfare, now + 20000);
    fanfare_close(fanfare);
    return 0;
}
