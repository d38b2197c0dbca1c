package io.perfscenario.examples.spring;

import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.when;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import io.perfscenario.AfterRun;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import java.util.Collections;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.boot.webmvc.test.autoconfigure.MockMvcPrint;
import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.web.servlet.MockMvc;

/** The web layer alone, over a mock. */
@WebMvcTest
@AutoConfigureMockMvc(print = MockMvcPrint.NONE)
class ControllerPerfTest {
    @Autowired
    MockMvc mvc;

    @MockitoBean
    Catalog catalog;

    @BeforeEach
    void stub() {
        when(catalog.list()).thenReturn(Collections.nCopies(500, new Catalog.Entry("Emma", "Jane Austen")));
    }

    @AfterRun
    void forgetCalls() {
        clearInvocations(catalog);
    }

    @PerfScenario
    void books(Sink sink) throws Exception {
        sink.consume(mvc.perform(get("/books")).andExpect(status().isOk()));
    }
}
