package io.perfscenario.examples.spring;

import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Catalog {
    /** The system property that plants an N+1 query: one for the books, and then one for each author. */
    static final String LAZY_AUTHORS = "catalog.lazyAuthors";

    record Entry(String title, String author) {}

    private final Books books;

    Catalog(Books books) {
        this.books = books;
    }

    @Transactional(readOnly = true)
    public List<Entry> list() {
        List<Book> all = Boolean.getBoolean(LAZY_AUTHORS) ? books.findAll() : books.findAllWithAuthors();
        return all.stream()
                .map(book -> new Entry(book.title, book.author.name()))
                .toList();
    }
}
