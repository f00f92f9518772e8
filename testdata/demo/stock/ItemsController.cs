using Microsoft.AspNetCore.Mvc;

namespace Stock;

[ApiController]
[Route("v1/items")]
public class ItemsController : ControllerBase
{
    [HttpGet]
    public IActionResult List() => Ok();
}
