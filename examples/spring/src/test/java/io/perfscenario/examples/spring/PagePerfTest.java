package io.perfscenario.examples.spring;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.boot.webmvc.test.autoconfigure.MockMvcPrint;
import org.springframework.test.web.servlet.MockMvc;

/** A page of the whole service, from the request down to the database. */
@SpringBootTest
@AutoConfigureMockMvc(print = MockMvcPrint.NONE)
class PagePerfTest {
    @Autowired
    MockMvc mvc;

    @PerfScenario
    void books(Sink sink) throws Exception {
        sink.consume(mvc.perform(get("/books")).andExpect(status().isOk()));
    }
}
