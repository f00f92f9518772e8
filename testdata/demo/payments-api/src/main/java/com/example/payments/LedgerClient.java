package com.example.payments;

import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.*;

@FeignClient(name = "ledger")
interface LedgerClient {
    @PostMapping("/v1/entries")
    Payment book(@RequestBody Payment payment);
}
