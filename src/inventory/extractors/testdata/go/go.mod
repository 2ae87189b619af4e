module example.com/shop

go 1.21

toolchain go1.21.5

require github.com/gin-gonic/gin v1.7.0

require (
	example.com/shop/internal v0.0.0
	github.com/dgrijalva/jwt-go v3.2.0+incompatible
	golang.org/x/crypto v0.0.0-20200622213623-75b288015ac9 // indirect
	golang.org/x/text v0.3.0 // indirect
)

replace (
	example.com/shop/internal => ./internal
	golang.org/x/text v0.3.0 => golang.org/x/text v0.3.7
	golang.org/x/crypto v0.1.0 => golang.org/x/crypto v0.31.0
)

exclude golang.org/x/net v0.1.0
