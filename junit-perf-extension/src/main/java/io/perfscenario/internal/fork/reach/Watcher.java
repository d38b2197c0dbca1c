package io.perfscenario.internal.fork.reach;

import io.perfscenario.internal.os.ClassReaders;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.protocol.WireFiles;
import io.perfscenario.internal.result.Difference;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Inside a fork: finds the wires that an event trips, and logs each once. It runs in the middle of class loading and
 * linking, so it uses no lambda, stream or string concatenation.
 */
final class Watcher implements Events.Listener {
    private static final Event[] EVENTS = Event.values();
    private static final Pattern VERSIONED = Pattern.compile("^META-INF/versions/\\d+/");
    private static final String CLASS = ".class";

    private final Set<TripWire> intact = ConcurrentHashMap.newKeySet();
    private final Set<String> doubted = ConcurrentHashMap.newKeySet();
    private final Set<TripWire> wires;
    private final Set<TripWire> additions;
    private final Set<String> wiredClasses;
    private final Set<String> classPath;
    private final Set<String> mainClasses;
    private final WireFiles log;
    private final @Nullable MadeFiles madeFiles;

    /** The watcher's own look at a file is no event. */
    @SuppressWarnings("ThreadLocalUsage") // A fork has one watcher.
    private final ThreadLocal<Boolean> busy = new ThreadLocal<>();

    private volatile boolean listening;

    Watcher(WireFiles.Watched watched, Set<String> wiredClasses, WireFiles log) throws ClassNotFoundException {
        wires = watched.wires();
        intact.addAll(wires);
        additions = watched.additions();
        this.wiredClasses = wiredClasses;
        classPath = watched.classPath();
        mainClasses = watched.mainClasses();
        this.log = log;
        madeFiles = watched.trees().map(MadeFiles::new).orElse(null);
        // Loading these from within an event might need the class that the event is about.
        List<Class<?>> needed = new ArrayList<>(List.of(Watcher.class.getNestMembers()));
        needed.addAll(List.of(Callers.class, ClassReaders.class, Difference.class, Difference.Kind.class));
        for (Class<?> type : needed) {
            Class.forName(type.getName());
        }
    }

    private enum Access {
        FIND,
        OPEN,
        LIST
    }

    /** The JVM itself reads files that its flags name, such as an agent's jar, before any wire is set. */
    void listen(List<String> jvmArgs) {
        for (TripWire wire : intact) {
            for (String argument : wire.trigger() == TripWire.Trigger.FILE ? jvmArgs : List.<String>of()) {
                if (!argument.startsWith("-D")
                        && List.of(argument.split("[/\\\\:=,;]", -1)).contains(new File(wire.key()).getName())) {
                    trip(wire.trigger(), wire.key());
                }
            }
        }
        listening = true;
        Events.listen(this);
    }

    void nextScenario() {
        intact.addAll(wires);
        doubted.clear();
        Events.forgetMainCode();
        if (madeFiles != null) {
            madeFiles.nextScenario();
        }
    }

    boolean isListening() {
        return listening;
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The JDK's classes cannot see the enum.
    public void on(int event, @Nullable Object subject) {
        if (subject == null) {
            return;
        }
        if (EVENTS[event] == Event.RUN) {
            trip(TripWire.Trigger.RUN, (String) subject);
        } else if (EVENTS[event] == Event.MAIN_CODE) {
            log.logMainCode();
        } else if (busy.get() == null) {
            busy.set(true);
            try {
                handle(EVENTS[event], subject);
            } catch (RuntimeException | Error e) {
                failed(e);
            } finally {
                busy.remove();
            }
        }
    }

    private void handle(Event event, Object subject) {
        switch (event) {
            case FIND_CLASS -> {
                String file = (String) subject;
                trip(
                        TripWire.Trigger.LOAD,
                        file.endsWith(CLASS) ? file.substring(0, file.length() - CLASS.length()) : file);
            }
            case DEFINE_CLASS -> onDefinition(subject);
            case FIND_RESOURCE, FIND_RESOURCES -> {
                String name = normalized((String) subject);
                trip(TripWire.Trigger.RESOURCE, name);
                trip(TripWire.Trigger.FOLDER, name);
                if (event == Event.FIND_RESOURCES) {
                    trip(TripWire.Trigger.COPIES, name);
                }
            }
            case FIND_FILE -> onFile(subject, Access.FIND);
            case OPEN_FILE -> onFile(subject, Access.OPEN);
            case LIST_FOLDER -> onFile(subject, Access.LIST);
            case FIND_ENTRY -> onEntry((String) subject, Access.FIND);
            case OPEN_ENTRY -> onEntry(((ZipEntry) subject).getName(), Access.OPEN);
            case LIST_JAR -> {
                if (classPath.contains(
                        real(new File(((ZipFile) subject).getName())).getPath())) {
                    onResource("", Access.LIST);
                }
            }
            case REFLECT -> onReflection(subject instanceof Class<?> type ? type : subject.getClass());
            case PACKAGE -> trip(TripWire.Trigger.PACKAGE, ((Package) subject).getName());
            case CHILD_PROCESS -> {
                Callers callers = new Callers();
                if (!callers.onlyAttachesAnAgent()) {
                    doubt(callers.as(Difference.Kind.CHILD_PROCESS));
                }
            }
            case NATIVE_CODE -> {
                // Forks have no named modules but the JDK's.
                if (!(subject instanceof Class<?> asker && asker.getModule().getLayer() == ModuleLayer.boot())) {
                    doubt(new Callers().as(Difference.Kind.NATIVE_CODE));
                }
            }
            case RUN, MAIN_CODE -> throw new IllegalArgumentException();
        }
    }

    /** No agent can wire a hidden class, or one that its loader does not name, so added code would run unseen. */
    private void onDefinition(Object subject) {
        if (!(subject instanceof Class<?> type)) {
            cannotWire(ClassReaders.of((byte[]) subject).getClassName());
        } else if (type.getClassLoader() != Watcher.class.getClassLoader()) {
            cannotWire(type.getName().replace('.', '/'));
        }
    }

    /** A lookup searches the supertypes too. */
    private void onReflection(@Nullable Class<?> type) {
        if (type != null && type.getClassLoader() != null) {
            trip(TripWire.Trigger.REFLECT, type.getName().replace('.', '/'));
            onReflection(type.getSuperclass());
            for (Class<?> implemented : type.getInterfaces()) {
                onReflection(implemented);
            }
        }
    }

    private void onEntry(String name, Access access) {
        onResource(normalized(VERSIONED.matcher(name).replaceFirst("")), access);
    }

    private void onFile(Object subject, Access access) {
        if (subject instanceof Path path && path.getFileSystem() != FileSystems.getDefault()) {
            return;
        }
        File given = new File(subject.toString()).getAbsoluteFile();
        File real = real(given);
        boolean isOnClassPath = false;
        // A link on the way may itself be what has changed.
        for (File file : List.of(real, given)) {
            if (access == Access.LIST) {
                trip(TripWire.Trigger.LISTING, file.getPath());
            }
            if (access == Access.OPEN && isIntact(TripWire.Trigger.JAR, file.getPath()) && !new Callers().isZipFile()) {
                trip(TripWire.Trigger.JAR, file.getPath());
            }
            for (File above = file; above != null; above = above.getParentFile()) {
                trip(TripWire.Trigger.FILE, above.getPath());
                isOnClassPath |= classPath.contains(above.getPath());
                if (classPath.contains(above.getPath()) && (access == Access.LIST || !above.equals(file))) {
                    onResource(
                            normalized(file.getPath()
                                    .substring(above.getPath().length())
                                    .replace(File.separatorChar, '/')),
                            access);
                }
            }
        }
        Difference made =
                madeFiles == null || isOnClassPath || access != Access.OPEN ? null : madeFiles.onOpening(real);
        if (made != null) {
            doubt(made);
        }
    }

    private void onResource(String name, Access access) {
        boolean code = access == Access.OPEN && isIntact(TripWire.Trigger.CLASS_FILE, name);
        if (code || isIntact(TripWire.Trigger.RESOURCE, name) || isIntact(TripWire.Trigger.FOLDER, name)) {
            Callers callers = new Callers();
            if (!callers.isLoader()) {
                trip(TripWire.Trigger.RESOURCE, name);
                trip(TripWire.Trigger.FOLDER, name);
                if (code && !callers.readsOnlyDeclarations()) {
                    trip(TripWire.Trigger.CLASS_FILE, name);
                }
            }
        }
    }

    private static File real(File file) {
        try {
            return file.getCanonicalFile();
        } catch (IOException notAPath) {
            return file;
        }
    }

    /** Without dots and empty steps, which a folder on the class path would resolve. */
    private static String normalized(String name) {
        Deque<String> steps = new ArrayDeque<>();
        for (String step : name.split("/", -1)) {
            if (step.equals("..")) {
                steps.pollLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        return String.join("/", steps);
    }

    private boolean isIntact(TripWire.Trigger trigger, String key) {
        return intact.contains(new TripWire(trigger, key));
    }

    void trip(TripWire.Trigger trigger, String key) {
        TripWire wire = new TripWire(trigger, key);
        if (intact.contains(wire)) {
            // In this order, an error that the scenario catches cannot lose it. The reader drops repeats.
            log.log(wire, additions.contains(wire));
            intact.remove(wire);
        }
    }

    void cannotWire(String type) {
        // It may be main code, which would then run unseen.
        if (mainClasses.contains(type)) {
            log.logMainCode();
        }
        if (wiredClasses.contains(type)) {
            doubt(new Difference(Difference.Kind.CLASS_LOADER, type.replace('/', '.')));
        }
    }

    private void doubt(Difference doubt) {
        if (doubted.add(doubt.kind().name().concat(doubt.name()))) {
            log.log(doubt);
        }
    }

    void failed(Throwable cause) {
        doubt(new Difference(Difference.Kind.UNWATCHED, cause.getClass().getSimpleName()));
    }
}
