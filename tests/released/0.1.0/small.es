El Gobierno aprobó ayer una nueva ley para proteger los bosques del norte del país.
Miles de personas se manifestaron el sábado contra el cierre del hospital.
Este medicamento no debe tomarse con el estómago vacío.
Se me olvidó comprar leche.
El portavoz explicó que las negociaciones continuarán la semana que viene en Ginebra y que ambas delegaciones esperan alcanzar un acuerdo sobre el comercio de productos agrícolas antes del verano.
Los ladrones forzaron la entrada y se llevaron las joyas.
No se pudo abrir el archivo porque el disco está lleno.
La escritora, cuyos libros se han traducido a treinta idiomas, murió el domingo en su casa de Lisboa.
