package io.perfscenario.internal.build.maven;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.RepositoryJar;
import io.perfscenario.internal.os.Folders;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** What one of the project's own poms says, as written: nothing is inherited or interpolated. */
public record Pom(Path folder, Element root) {

    /** The pom in the folder and those of its modules, in any profile. */
    public static List<Pom> reactor(Path folder) {
        Map<Path, Pom> found = new LinkedHashMap<>();
        collect(folder, found);
        return List.copyOf(found.values());
    }

    private static void collect(Path place, Map<Path, Pom> found) {
        Path file = (Files.isDirectory(place) ? place.resolve("pom.xml") : place).normalize();
        if (Files.isRegularFile(file) && !found.containsKey(file)) {
            Pom pom = read(file);
            found.put(file, pom);
            pom.modules().forEach(module -> collect(module, found));
        }
    }

    /** The topmost folder whose pom lists the module, directly or through the poms between them. */
    public static Path rootOf(Path module) {
        Path root = module;
        for (Path folder : Disk.upToWorkTree(module)) {
            Path child = root;
            if (tryRead(folder.resolve("pom.xml")).stream()
                    .flatMap(Pom::modules)
                    .anyMatch(listed -> listed.equals(child) || listed.equals(child.resolve("pom.xml")))) {
                root = folder;
            }
        }
        return root;
    }

    private Stream<Path> modules() {
        Stream<Path> listed = Stream.concat(listed("modules", "module"), listed("subprojects", "subproject"))
                .map(module -> folder.resolve(module.getTextContent().strip()).normalize());
        return discoversSubprojects()
                ? Stream.concat(
                        listed,
                        Folders.children(folder).stream().filter(child -> Files.exists(child.resolve("pom.xml"))))
                : listed;
    }

    /** From model 4.1.0 on, which Maven 4 may infer from the namespace, a parent that lists none builds all below it. */
    private boolean discoversSubprojects() {
        String model = text(root, "modelVersion");
        return (model.isEmpty() ? root.getAttribute("xmlns") : model).matches("(?:.*/)?4\\.[1-9].*")
                && text(root, "packaging").equals("pom")
                && Stream.concat(children(root, "modules"), children(root, "subprojects"))
                        .findAny()
                        .isEmpty();
    }

    /** Empty for a file that is no pom, such as a template. */
    static Optional<Pom> tryRead(Path file) {
        try {
            return Optional.of(read(file));
        } catch (PerfException notXml) {
            return Optional.empty();
        }
    }

    /** True if this pom builds the jar's artifact, in whichever version. */
    boolean builds(RepositoryJar jar) {
        String group = ownOrParents("groupId");
        String name = text(root, "artifactId");
        return isLeftToMaven(group) ? jar.name().equals(name) : jar.is(group, name);
    }

    boolean mayHaveVersion(String version) {
        String written = ownOrParents("version");
        return written.equals(version) || isLeftToMaven(written);
    }

    /** A property, or nothing, which Maven 4 fills in from the parent. */
    private static boolean isLeftToMaven(String value) {
        return value.isEmpty() || value.contains("${");
    }

    private String ownOrParents(String name) {
        return Stream.concat(Stream.of(root), children(root, "parent"))
                .map(element -> text(element, name))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Each {@code group:name}. */
    Stream<String> dependencies() {
        return listed("dependencies", "dependency").map(item -> text(item, "groupId") + ":" + text(item, "artifactId"));
    }

    /** The repositories outside profiles whose address needs no property. */
    Stream<Element> repositories() {
        return children(root, "repositories")
                .flatMap(list -> children(list, "repository"))
                .filter(repository -> !repository.getTextContent().contains("${"));
    }

    private Stream<Element> listed(String list, String item) {
        return Stream.concat(Stream.of(root), children(root, "profiles").flatMap(all -> children(all, "profile")))
                .flatMap(holder -> children(holder, list))
                .flatMap(items -> children(items, item));
    }

    static String text(Element parent, String name) {
        return children(parent, name)
                .findFirst()
                .map(child -> child.getTextContent().strip())
                .orElse("");
    }

    private static Stream<Element> children(Element parent, String name) {
        NodeList nodes = parent.getChildNodes();
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(node -> node instanceof Element && node.getNodeName().equals(name))
                .map(Element.class::cast);
    }

    private static Pom read(Path file) {
        try {
            // Maven also takes HTML's entities, which developers' names often have.
            String xml = Files.readString(file, StandardCharsets.ISO_8859_1)
                    .replaceAll("&(?!amp;|lt;|gt;|quot;|apos;)\\w+;", "?");
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            Document document = builder.parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.ISO_8859_1)));
            return new Pom(Objects.requireNonNull(file.getParent()), document.getDocumentElement());
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new PerfException("Cannot read " + file + " (" + e.getMessage() + "). Make it well-formed XML.", e);
        }
    }
}
