package io.perfscenario.examples.spring;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface Books extends JpaRepository<Book, Long> {
    @Query("select b from Book b join fetch b.author")
    List<Book> findAllWithAuthors();
}
