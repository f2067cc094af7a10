# docs/installing.md shows how to run the image.
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn -B -ntp -pl cli -am -Dmaven.test.skip=true package \
    && mkdir /opt/cairn \
    && tar -xzf cli/target/cairn-[0-9]*.tar.gz -C /opt/cairn --strip-components=1

FROM eclipse-temurin:25-jre
COPY --from=build /opt/cairn /opt/cairn
RUN useradd --uid 10001 --create-home cairn && install -d -o cairn -g cairn /data
ENV PATH=/opt/cairn/bin:$PATH
USER 10001
WORKDIR /home/cairn
# Otherwise every new container would make its own class-data archive.
RUN cairn --prepare
VOLUME /data
EXPOSE 8182
ENTRYPOINT ["cairn"]
# Listening beyond loopback is refused until the volume has a user, and without TLS unless --plain-text is passed.
CMD ["serve", "--data", "/data/graph", "--host", "0.0.0.0"]
