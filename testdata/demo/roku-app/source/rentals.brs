function FeaturedFilms() as object
    transfer = CreateObject("roUrlTransfer")
    transfer.SetUrl("https://catalog.internal/v1/films/featured")
    return ParseJson(transfer.GetToString())
end function

function RentFilm(film as object) as integer
    transfer = CreateObject("roUrlTransfer")
    transfer.SetUrl("https://payments-api.internal/v2/charge")
    return transfer.PostFromString(FormatJson({ amount: film.price }))
end function
