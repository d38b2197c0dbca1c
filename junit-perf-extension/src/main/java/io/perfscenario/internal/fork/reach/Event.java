package io.perfscenario.internal.fork.reach;

/** What rewritten code reports, and of what subject. */
enum Event {
    /** A wired method starts: the wire's key. */
    RUN,
    /** The scenario's first method of the project's main code starts. */
    MAIN_CODE,
    /** A class loader seeks a class: the name of its file. */
    FIND_CLASS,
    /** A class loader has defined a {@code Class}, or a hidden class is to be defined from bytes. */
    DEFINE_CLASS,
    /** A class loader seeks the first copy of a name. */
    FIND_RESOURCE,
    /** A class loader seeks all copies of a name. */
    FIND_RESOURCES,
    /** A file's attributes are read: a {@code File}, a {@code Path} or text. */
    FIND_FILE,
    OPEN_FILE,
    LIST_FOLDER,
    /** A zip file is asked for a name. */
    FIND_ENTRY,
    /** A {@code ZipEntry} is opened. */
    OPEN_ENTRY,
    /** A {@code ZipFile} lists its entries. */
    LIST_JAR,
    /** A {@code Class} is asked for members. */
    REFLECT,
    /** A {@code Package} is asked what its manifest says. */
    PACKAGE,
    CHILD_PROCESS,
    /** A library is loaded: the class that asks for it, or any other object. */
    NATIVE_CODE
}
